"""The document, its edits and its history, with no Qt."""
