"""take0-config's screens, which also open inside take0-play."""
