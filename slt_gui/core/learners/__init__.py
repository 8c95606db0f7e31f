"""Learners: rules that turn a sample into a predictor."""
