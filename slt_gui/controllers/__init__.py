"""The editor, the gestures, and the scheduling of work in other processes."""
