"""The subcommands of `arena league`."""
