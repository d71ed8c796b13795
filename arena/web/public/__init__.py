"""All that needs no sign-in. It is the same for every visitor, the organizer included."""
