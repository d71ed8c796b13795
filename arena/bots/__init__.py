"""A bot as a program: its manifest, snapshot, build, launch and confinement."""
