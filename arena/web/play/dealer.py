"""Plays the person's move and the bots' answers, and saves them. It runs in a back room."""

from collections import OrderedDict
from functools import cache
from typing import Any

from arena.errors import NotFound
from arena.king import View
from arena.messages import N_
from arena.resources import HOUSE_BOTS
from arena.sdk import Bot
from arena.sdk.answers import ask
from arena.sdk.loading import load_bot
from arena.store import games
from arena.store.games import GameFile, SavedGame
from arena.web.play.limits import GAMES_IN_PLAY
from arena.web.play.sitting import OWN_SEAT, Sitting, rules_of

# One bot takes a hundred times as long as the others, so a quick one plays for it at a busy time.
STAND_INS = {"montecarlo": "heuristic"}

_open: OrderedDict[str, Sitting] = OrderedDict()


def deal(
    file: GameFile, hurried: bool, game_id: str, turn: int | None, move: str | None, language: str
) -> dict[str, Any]:
    """The game as it stands when it next waits for the person. With no move, it only looks."""
    game = saved_game(file, game_id)
    # It is put back only once it is saved, so that a failure leaves nothing half played.
    sitting = _open.pop(game_id, None)
    if sitting is None or sitting.moves != game.moves:
        sitting = Sitting(rules_of(game.setup), game.key, game.moves)
    if move is not None and turn == sitting.turn and sitting.waits:
        sitting.play(move)
    opponent = game.setup.opponent
    stand_in = STAND_INS.get(opponent) if hurried else None
    bot = _house_bot(stand_in or opponent)

    def decide(view: View[Any]) -> object:
        answer = ask(bot, view)
        return answer if answer in view.legal else sitting.match.substitute()

    sitting.let_bots_play(decide)
    if moved := sitting.moves != game.moves:
        match = sitting.match
        progress = sitting.stage, match.hand_number, match.totals[OWN_SEAT]
        games.save_moves(file, game_id, sitting.moves, *progress)
    _open[game_id] = sitting
    if len(_open) > GAMES_IN_PLAY:
        _open.popitem(last=False)
    advice = game.advice if game.advice and game.advice["turn"] == sitting.turn else None
    return sitting.seen(language) | {"advice": advice, "standIn": stand_in if moved else None}


def saved_game(file: GameFile, game_id: str) -> SavedGame:
    if game := games.find_game(file, game_id):
        return game
    raise NotFound(N_("This game is no longer kept. Start a new one."))


@cache
def _house_bot(name: str) -> Bot:
    """House bots choose from their views alone, so one sits at every table."""
    return load_bot(HOUSE_BOTS / name / "bot.py")
