"""Exits before it listens."""

import sys

print("weights.bin is missing")
sys.exit(3)
