"""Who meets whom, and in what order."""
