"""Takes, edits and undo, with no window."""
