import re
import time
from pathlib import Path
from typing import Annotated

import typer

from arena.bots.source.omissions import Omitted, describe
from arena.bots.source.snapshots import pack_snapshot, snapshot_manifest, take_snapshot
from arena.cli import console
from arena.cli.checklist import print_report
from arena.cli.own_link import LinkOption, choose_link, remember
from arena.config.text import printable
from arena.config.units import MEGABYTE
from arena.errors import Failure
from arena.student import league_client
from arena.student.check.report import CheckReport
from arena.student.league_client import Link, Submission

_POLL_SECONDS = 0.5
# Long enough for the server to be restarted.
_PATIENCE_SECONDS = 60


def command(
    bot: Annotated[
        Path, typer.Argument(metavar="DIR", help="A bot's folder, archive or .py file.")
    ],
    link: LinkOption = None,
    wait: Annotated[bool, typer.Option(help="Wait for the league's check.")] = True,
) -> None:
    """Upload a bot to your league, and show what its check finds."""
    omitted: Omitted = {}
    snapshot = take_snapshot(bot, omitted=omitted)
    for sentence in describe(omitted):
        console.note(sentence)
    chosen = choose_link(link)
    league, data = league_client.published_settings(chosen.site), pack_snapshot(snapshot)
    if len(data) > league.max_upload:
        raise Failure(
            f"packed, {bot} is {len(data) / MEGABYTE:.1f} MB, and {league.name} takes up to "
            f"{league.max_upload / MEGABYTE:g} MB. Leave out data that the bot does not need."
        )
    name = re.sub(r"[^\w.-]+", "-", snapshot_manifest(snapshot).name)
    if bot.suffix.lower() == ".py" and bot.is_file():
        # As it is, so that its tracebacks keep its name.
        sent = league_client.upload(chosen, bot.name, bot.read_bytes())
    else:
        sent = league_client.upload(chosen, f"{name}.zip", data)
    print(printable(f'{league.name} has it as version {sent.number} of "{sent.team}".'), flush=True)
    # Said at once, since the wait may be long or broken off.
    _show_nights(sent)
    remember(chosen)
    if wait:
        _show(_wait_for_check(chosen, sent))


def _wait_for_check(link: Link, sent: Submission) -> Submission:
    answered = time.monotonic()
    with console.err.status("") as status:
        while sent.unchecked and not sent.night_playing and not sent.held_up:
            doing = "Checking" if sent.state == "checking" else f"Number {sent.queue_place} in line"
            status.update(f"{doing}. Ctrl-C only stops the waiting.")
            time.sleep(_POLL_SECONDS * min(sent.queue_place or 1, 10))
            try:
                sent, answered = league_client.submission(link, sent.number), time.monotonic()
            except league_client.Unreachable as error:
                if time.monotonic() - answered > _PATIENCE_SECONDS:
                    raise Failure(f"{error} Your upload is safe.") from None
    return sent


def _show_nights(sent: Submission) -> None:
    if sent.disqualified:
        print(printable(f"Your team is disqualified: {sent.disqualified}"), flush=True)
    for night in sent.nights:
        closing = f"{'closed' if night.closed else 'close'} {night.deadline or 'at its start'}"
        print(printable(f"{night.name} (uploads {closing}): {night.message}"), flush=True)


def _show(sent: Submission) -> None:
    if sent.held_up:
        print(
            "The server cannot check it just now, and will try again. It counts from the moment "
            "it arrived, so do not upload it again. The site will have the report."
        )
        return
    if sent.unchecked:
        print(
            "A night is being played, so it is checked after that. The site will have the report."
        )
        return
    print()
    try:
        print_report(CheckReport.from_json(sent.report))
    except ValueError:
        # There is no report, or it is from a newer version.
        print(printable(sent.problem or "It passed its check."))
    if sent.active_version is None:
        print("Your team has no active version yet.")
    else:
        still = "" if sent.active_version == sent.number else " still"
        print(f"Version {sent.active_version} is{still} your team's active bot.")
    _show_nights(sent)
    if sent.state == "failed":
        raise typer.Exit(1)
