"""Standings and statistics, derived from match summaries alone."""
