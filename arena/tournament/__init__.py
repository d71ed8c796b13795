"""From a tournament file to a ranking."""
