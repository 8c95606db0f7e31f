"""Known distributions, under which every predictor has a true risk."""
