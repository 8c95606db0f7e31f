"""Experiments on known distributions; each returns a report."""
