"""All that is seen of a run through the crypt. `view.CryptView` is the way in."""
