"""The hypothesis classes: a folder for each family, one for the methods they share, and the catalogue."""
