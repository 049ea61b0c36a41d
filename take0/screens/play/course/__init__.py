"""Course Challenge."""
