"""From the bytes of a post to what the rules make of it. Nothing here touches the database."""
