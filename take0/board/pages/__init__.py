"""The web pages. They need no JavaScript, and load nothing from other sites."""
