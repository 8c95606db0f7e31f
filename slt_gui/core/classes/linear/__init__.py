"""Signs of linear combinations of features: one engine for halfspaces, curves and the user's own lists."""
