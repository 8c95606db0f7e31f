"""Pictures, charts and formulas painted with Qt, and their export. Needs no window."""
