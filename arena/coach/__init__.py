"""What helps a student with a bot: starting one, checking it, measuring it, debugging it."""
