"""A person against house bots, in the browser."""
