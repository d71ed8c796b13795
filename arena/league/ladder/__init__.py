"""The ladder: sets that the server plays between nights, and the ratings that they give."""
