"""Statistical learning theory made visible."""
