"""The editor's commands, dialogs and pictures for a song's set of charts."""
