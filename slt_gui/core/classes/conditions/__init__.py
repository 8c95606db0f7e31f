"""The class that a user types as a condition with parameters."""
