"""Three plugins for King Arena, one a module."""
