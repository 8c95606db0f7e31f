"""Answers as workers compute them for the window: small, and ready to show."""
