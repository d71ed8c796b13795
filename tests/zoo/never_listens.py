"""Starts, and never listens."""

import time

print("loading a very large model")
time.sleep(600)
