"""From a song to chart files, with no window: tempo, drafts and export."""
