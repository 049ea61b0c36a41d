"""Drawing. This is the only package that touches pygame's surfaces."""
