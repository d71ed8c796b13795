"""What bots answered to the same positions, and whose uploads those bots are."""

from dataclasses import dataclass

from arena.store.columns import dump_message, load_message
from arena.store.database import Store

_UPLOAD = "SELECT teams.id, teams.name, versions.number, versions.archive"
_HAS_MEMBERS = "teams.id IN (SELECT team FROM people)"


@dataclass(frozen=True)
class Answers:
    moves: bytes
    code: str = ""
    kit: str = ""
    problem: str | None = None


@dataclass(frozen=True)
class Upload:
    team: int
    name: str
    """The team's."""
    version: int
    archive: str


def active_uploads(store: Store) -> list[Upload]:
    sql = f"""{_UPLOAD} FROM teams JOIN versions ON versions.id = (
                SELECT version FROM choices JOIN versions AS chosen ON chosen.id = version
                WHERE choices.team = teams.id AND chosen.state = 'passed'
                ORDER BY at DESC, choices.id DESC LIMIT 1)
              WHERE {_HAS_MEMBERS} ORDER BY teams.name_key"""
    return [Upload(*row) for row in store.rows(sql)]


def shared_uploads(store: Store) -> list[Upload]:
    """Every version, active or not, whose bytes another team uploaded too; the oldest first."""
    sql = f"""{_UPLOAD} FROM versions JOIN teams ON teams.id = versions.team
              WHERE state = 'passed' AND baseline IS NULL AND archive IN (
                SELECT archive FROM versions JOIN teams ON teams.id = team WHERE baseline IS NULL
                GROUP BY archive HAVING count(DISTINCT team) > 1)
              ORDER BY versions.id"""
    return [Upload(*row) for row in store.rows(sql)]


def answers(store: Store, survey: str) -> dict[str, Answers]:
    sql = "SELECT bot, moves, code, kit, problem FROM answers WHERE survey = ?"
    return {
        bot: Answers(bytes(moves), code, kit, load_message(problem))
        for bot, moves, code, kit, problem in store.rows(sql, [survey])
    }


def keep(store: Store, survey: str, bot: str, given: Answers) -> None:
    values = [survey, bot, given.moves, given.code, given.kit, dump_message(given.problem)]
    store.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?)", values)


def forget_problems(store: Store) -> None:
    store.execute("DELETE FROM answers WHERE problem IS NOT NULL")


def is_wanted(store: Store) -> bool:
    return store.row("SELECT id FROM answers_wanted") is not None


def set_wanted(store: Store, wanted: bool) -> None:
    add = "INSERT OR IGNORE INTO answers_wanted VALUES (1)"
    store.execute(add if wanted else "DELETE FROM answers_wanted")
