"""The league site: a thin front end on the same services as the command line."""
