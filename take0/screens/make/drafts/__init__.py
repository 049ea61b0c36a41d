"""Drafts in a window: the offer after a song is dropped on the game, and the editor's dialog."""
