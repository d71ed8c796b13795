"""A league: its people, their uploads, its nights and its season."""
