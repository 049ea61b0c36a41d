"""All that a board knows. It lies in the database alone, so any worker can answer any request."""
