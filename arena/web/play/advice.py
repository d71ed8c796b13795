"""A hint for the move that is due, or the review of the hand just over. It runs in a back room."""

from typing import Any

from arena.errors import Refusal
from arena.king import View
from arena.messages import N_
from arena.store import games
from arena.store.games import GameFile
from arena.student.review import QUICK, Effort, judge, values
from arena.web.play.dealer import saved_game
from arena.web.play.sitting import Sitting, rules_of

_HURRIED = Effort(QUICK.finding // 2, QUICK.confirming // 2)


def advise(file: GameFile, hurried: bool, game_id: str, turn: int | None) -> dict[str, Any]:
    """The adviser gets only the person's own views, so advice tells nothing of hidden cards."""
    game = saved_game(file, game_id)
    if game.advice and game.advice["turn"] == turn:
        return game.advice
    sitting = Sitting(rules_of(game.setup), game.key)
    decisions: list[tuple[View[Any], str]] = []
    for word in game.moves:
        if sitting.resting:
            decisions = []
        elif sitting.waits and len(sitting.match.legal()) > 1:
            decisions.append((sitting.match.view(), word))
        sitting.play(word)
    if turn != sitting.turn or not sitting.waits:
        raise Refusal(N_("The game has moved on."))
    effort = _HURRIED if hurried else QUICK
    advice: dict[str, Any] = {"turn": turn}
    if sitting.resting:
        advice["review"] = [_reviewed(view, word, effort) for view, word in decisions]
    else:
        worth = values(sitting.match.view(), effort)
        advice["hint"] = {"best": str(max(worth, key=worth.__getitem__)), "values": _rounded(worth)}
    games.save_advice(file, game_id, advice)
    return advice


def _reviewed(view: View[Any], word: str, effort: Effort) -> dict[str, Any]:
    """`play` counts the cards before it, and is None for the choice of contract."""
    opinion = judge(view, next(move for move in view.legal if str(move) == word), effort)
    return {
        "play": len(view.facts.plays) if view.choice else None,
        "played": word,
        "best": str(opinion.best),
        "loss": round(opinion.loss, 1),
        "values": _rounded(opinion.values),
    }


def _rounded(worth: dict[Any, float]) -> dict[str, float]:
    return {str(move): round(value, 1) for move, value in worth.items()}
