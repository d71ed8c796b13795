"""Tests that every ruleset and scheduler must pass. Subclass one in a file that pytest runs."""

from arena.plugins.conformance.rulesets import RulesetConformance
from arena.plugins.conformance.schedulers import SchedulerConformance

__all__ = ["RulesetConformance", "SchedulerConformance"]
