"""osu!mania's .osu files."""
