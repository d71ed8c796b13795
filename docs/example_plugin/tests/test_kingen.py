from king_arena_example.kingen import KINGEN

from arena.plugins.conformance import RulesetConformance


class TestKingen(RulesetConformance):
    game = KINGEN
    settings = ({}, {"seventh_trick": -3, "last_trick": -2})
