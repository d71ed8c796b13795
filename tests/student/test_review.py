"""The adviser, and `arena review` on a stored match."""

import json
import shlex
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.sdk import decisions, read_matches, self_play, view_of
from arena.student.review import Effort, judge, values
from arena.student.review.adviser import STANDARD_ERRORS
from benchmarks.review import takes_a_penalty
from tests.support import SHORT_GAME, arena, write_bot, write_tournament

LITTLE = Effort(4, 16)


@pytest.fixture(scope="module")
def moves():
    (record,) = self_play(["heuristic"] * 4, ["advice"])
    return [one for one in decisions(record) if not one.forced]


@settings(max_examples=15)
@given(st.data())
def test_an_opinion_is_the_same_wherever_the_hidden_cards_lie(moves, data):
    one = data.draw(st.sampled_from([one for one in moves if one.play is not None]))
    first, second = (view_of(one.view.sample(rng=Random(seed))) for seed in (1, 2))
    assert judge(first, one.move, LITTLE) == judge(second, one.move, LITTLE)
    assert judge(first, one.move, LITTLE) == judge(one.view, one.move, LITTLE)


@settings(max_examples=20)
@given(st.data())
def test_only_what_stands_out_of_the_noise_is_a_mistake(moves, data):
    view = data.draw(st.sampled_from(moves)).view
    played = data.draw(st.sampled_from(view.legal))
    opinion = judge(view, played, LITTLE)
    assert opinion.values.keys() == set(view.legal)
    if opinion.loss:
        assert opinion.loss > STANDARD_ERRORS * opinion.error
        assert opinion.values[opinion.best] - opinion.values[played] == pytest.approx(opinion.loss)
    else:
        assert opinion.best == played


def test_taking_a_penalty_that_could_be_ducked_is_a_costly_mistake(moves):
    blunders = [(one.view, card) for one in moves if (card := takes_a_penalty(one.view, one.move))]
    opinions = [judge(view, card) for view, card in blunders[:3]]
    assert opinions and all(opinion.loss > 50 for opinion in opinions)
    assert not any(v.would_win(o.best) for (v, _), o in zip(blunders, opinions, strict=False))


@pytest.mark.slow
def test_the_best_of_noisy_estimates_invents_losses_and_the_review_does_not(moves):
    invented, called = [], []
    for one in [one for one in moves if one.play and len(one.view.hand) > 8][:200:8]:
        rough = values(one.view, Effort(4, 0))
        invented.append(max(rough.values()) - rough[one.move])
        called.append(judge(one.view, one.move, Effort(4, 64)).loss)
    assert fmean(called) < fmean(invented) / 2


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reviewed")
    write_bot(folder / "Ayşe K", "return view.rng.choice(view.legal)")

    def run(*arguments, **keywords):
        return arena(*arguments, cwd=folder, **keywords)

    terms = ("--ruleset", "russian", "--seed", 1, "--in-process", "--move-timeout", "none")
    run("match", "greedy", "Ayşe K", *terms)
    (folder / "export").write_text(run("export").stdout, "utf-8")
    done = run("review", "--bot", "ayşe k", "--format", "json", "--workers", 1)
    return SimpleNamespace(folder=folder, run=run, data=json.loads(done.stdout), said=done.stderr)


@pytest.mark.slow
def test_the_json_has_the_bots_own_mistakes_worst_first_and_adds_up(played):
    data, (record,) = played.data, read_matches(played.folder / "export")
    losses = [entry["loss"] for entry in data["decisions"]]
    assert losses and losses == sorted(losses, reverse=True)
    for sums in (losses, data["by_contract"].values(), data["by_situation"].values()):
        assert sum(sums) == pytest.approx(data["loss"], abs=0.2)
    own = {
        (one.hand, one.play // 4 + 1): one
        for one in decisions(record)
        if one.view.seat == 1 and not one.forced
    }
    assert data["reviewed"] == len(own) and f"{len(own)}/{len(own)} decisions" in played.said
    for entry in data["decisions"]:
        one = own[entry["hand"], entry["trick"]]
        assert entry["played"] == one.move and entry["best"] in one.view.legal
        assert (entry["situation"] == "leading") == (not one.view.trick)


@pytest.mark.slow
def test_an_export_on_two_cores_gives_the_same_figures(played):
    done = played.run("review", "--file", "export", "--bot", "Ayşe K", "--workers", 2)
    assert "never touches a ranking" in " ".join(done.stdout.split())
    assert f"{len(played.data['decisions'])} of {played.data['reviewed']} decisions" in done.stdout
    worst = played.data["decisions"][0]
    assert f" 1. {worst['loss']:.1f} points" in done.stdout
    assert f"--file export --match 0 --hand {worst['hand']} --trick {worst['trick']}" in done.stdout


@pytest.mark.slow
def test_an_entrys_command_puts_the_decision_to_the_bot_with_its_values(played):
    worst = played.data["decisions"][0]
    shown = played.run(*shlex.split(worst["ask"])[1:]).stdout
    assert f"better by {worst['loss']:.1f}" in shown
    assert f"worth {worst['values'][worst['played']]:+.1f}" in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (("--bot", "Ayşe"), 'Did you mean "Ayşe K"?'),
        (("--bot", "greedy", "--match", 7), "played no match 7 in run 1. It played 0."),
        (("--bot", "greedy", "--file", "arena.db"), "arena.db"),
        (("--bot", "greedy", "--path", "gone"), 'there is no "gone"'),
    ],
)
def test_a_wrong_request_says_what_is_wrong(played, arguments, problem):
    assert problem in " ".join(played.run("review", *arguments, status=2).stderr.split())


@pytest.mark.slow
def test_under_a_plugins_rules_it_says_that_it_cannot_simulate(tmp_path):
    file = write_tournament(tmp_path, {"a": "greedy", "b": "random"}, **SHORT_GAME)
    arena("run", file, "--in-process", "--workers", 1, cwd=tmp_path)
    said = arena("review", "--bot", "a", cwd=tmp_path, status=2).stderr
    assert "cannot be simulated" in " ".join(said.split())
