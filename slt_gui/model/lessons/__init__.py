"""Lessons and challenges as values: what a step sets up, and how its goal is judged."""
