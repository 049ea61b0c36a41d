"""The songs on disk: finding, indexing and importing them."""
