"""Classes that read one number from each point: its first coordinate, or its distance from the origin."""
