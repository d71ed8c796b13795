"""The search that found the stored designs. No run needs it."""
