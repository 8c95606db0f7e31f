"""Scenes, data tables and bundled resources, with no Qt."""
