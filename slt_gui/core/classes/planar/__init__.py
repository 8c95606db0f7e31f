"""Halfplanes, discs and convex sets, which rest on the exact predicates of `core.geometry`."""
