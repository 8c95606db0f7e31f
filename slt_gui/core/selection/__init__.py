"""Choosing among classes, and holding points out to judge the choice."""
