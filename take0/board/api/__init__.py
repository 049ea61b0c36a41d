"""The routes under /api/v1. Scripts rely on them, so they only ever gain fields."""
