"""The window, its loop, drawing and widgets. Nothing here knows of charts."""
