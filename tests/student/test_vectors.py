import pytest

from arena.king import View
from arena.sdk.answers import as_sent, rules_as_sent
from tests.end_to_end.engines import sdk_probe
from tests.end_to_end.engines.exam import examine_ruleset, papers

pytestmark = pytest.mark.slow


def asking_the_sdk(rules):
    sent = rules_as_sent(rules)

    def ask(view, *words):
        fresh = as_sent(View(view.legal, view.seed, view.facts), sent)
        return sdk_probe.answer(fresh, *map(str, words)).splitlines()

    return ask


def test_the_sdk_and_its_searching_bot_pass_the_vectors():
    for rules, exact, cases in papers():
        examine_ruleset(asking_the_sdk(rules), exact, cases)
