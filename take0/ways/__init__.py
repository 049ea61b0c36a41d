"""The ways of playing a chart, one to a file. None needs a window, so the command line uses them too."""
