"""All that the site keeps for /play: who may start a game, and the rooms that do the work."""

import secrets
import time
from pathlib import Path

from arena.errors import TooOften
from arena.messages import N_
from arena.store import games
from arena.store.games import GameFile, Setup
from arena.web.play import limits
from arena.web.play.back_room import BackRoom
from arena.web.portal.throttle import Throttle
from arena.web.public.results import PublicResults

_LOOK_SECONDS = 2


def new_id() -> str:
    return secrets.token_hex(12)


class Hall:
    def __init__(self, db: Path, public: PublicResults) -> None:
        self.db, self._public = db, public
        self._night, self._next_look = False, 0.0
        self.dealer = BackRoom("arena.web.play.dealer:deal", db, limits.DEALER, self._at_night)
        self.adviser = BackRoom("arena.web.play.advice:advise", db, limits.ADVISER, self._at_night)
        self.new_games = Throttle(limits.NEW_GAMES_A_MINUTE_FROM_AN_ADDRESS)
        self.by_address = Throttle(limits.REQUESTS_A_MINUTE_FROM_AN_ADDRESS)
        self.by_game = Throttle(limits.REQUESTS_A_MINUTE_FOR_A_GAME)
        self.advice_by_game = Throttle(limits.ADVICE_A_MINUTE_FOR_A_GAME)

    def close(self) -> None:
        self.dealer.close()
        self.adviser.close()

    def start(self, game_id: str, player: str, setup: Setup) -> str:
        """Returns the game's id. The form brings one, so that sending it twice starts one game."""
        with GameFile(self.db) as file, file.transaction():
            if twin := games.find_game(file, game_id):
                if twin.setup == setup and twin.stage == "new":
                    return game_id
                game_id = new_id()
            _make_room(file)
            games.add_game(file, game_id, player, secrets.token_hex(32), setup)
        return game_id

    def _at_night(self) -> bool:
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + _LOOK_SECONDS
            listings = self._public.overview().listings.values()
            self._night = any(listing.state == "playing" for listing in listings)
        return self._night


def _make_room(file: GameFile) -> None:
    """A game that is in play is never given up for a new one."""
    now = time.time()
    lately = now - limits.IN_PLAY_SECONDS
    games.drop_unused(file, now - limits.DAYS_KEPT * 24 * 3600)
    if games.count_in_play(file, lately) >= limits.GAMES_IN_PLAY or (
        games.count_games(file) >= limits.GAMES_KEPT and not games.drop_least_missed(file, lately)
    ):
        raise TooOften(N_("Every table is taken. Try again in a few minutes."))
