"""Exact geometry in the plane, on the decimals that coordinates stand for."""
