"""The crypt's rules: a pure, seeded fold with no window or sound. See docs/crypt.md."""
