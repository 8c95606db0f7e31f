"""The hypothesis classes: one file for each algorithm, and one catalogue."""
