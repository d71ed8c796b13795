"""All that a table can have to say about itself."""

from arena.messages import N_, Message
from arena.model.standings import Note

_SENTENCES = {
    "practice_typed_seed": N_(
        "Practice only: the seed was typed, so a bot could work out the deals."
    ),
    "practice_address": N_(
        "Practice only: a bot was reached by address, so it saw each deal from all four seats."
    ),
    "practice_in_process": N_(
        "Practice only: bots played in process, where they can see all cards."
    ),
    "practice_weight": N_("Practice only: this night has no weight in the season."),
    "practice": N_("Practice only."),
    "superseded": N_("Superseded: this night was played again, and the later run counts."),
    "being_rejudged": N_("This night is being played again. This result stands until that ends."),
    "cancelled": N_("Cancelled: this run counts for nothing."),
    "struck": N_("%(bot)s is struck from this night: %(reason)s"),
    "disqualified": N_("%(bot)s is disqualified from the season: %(reason)s"),
    "ended_unplayed": N_("Ended before any match counted, so nobody is ranked."),
    "partial": N_("Partial: %(matches)s of %(planned)s matches have been played."),
    "ended_early": N_(
        "Ended early: ranked after %(matches)s of %(planned)s matches, the last point at which all "
        "bots had played equally often."
    ),
    "ended_uneven": N_("Ended early: ranked after %(matches)s of %(planned)s matches."),
    "ended_in_stage": N_(
        "Ended early, in %(stage)s: ranked after %(matches)s of %(planned)s matches."
    ),
    "staged": N_("Scores carry over between stages, and a bot that went further ranks higher."),
    "cut_luck": N_(
        "The cut after %(stage)s may have been luck: %(bots)s bots were too near the line for the "
        "data to place them."
    ),
    "cut_tie_score": N_(
        "%(bots)s bots tied at the cut after %(stage)s. The higher cumulative score went on."
    ),
    "cut_tie_stage": N_(
        "%(bots)s bots tied at the cut after %(stage)s. The higher score in that stage went on."
    ),
    "cut_tie_lot": N_(
        "%(bots)s bots tied at the cut after %(stage)s. The lot, drawn from the seed's hash, "
        "settled it."
    ),
    "baselines": N_(
        "Against a baseline, a copy of it would score 0. A bot is better or worse only if its "
        "whole 95%% interval is on that side of 0."
    ),
    "uneven": N_(
        "Uneven: bots have played from %(fewest)s to %(most)s matches, so compare means, not "
        "scores."
    ),
    "adjusted": N_(
        "Not all pairs met equally often. Intervals and rank ranges are corrected for who met whom."
    ),
    "too_little_data": N_(
        "Too little data for intervals: each bot needs %(sets)s sets, in tables that link all bots."
    ),
    "ranked_by": N_("Ranked by %(summary)s."),
    "ranking_missing": N_(
        'The ranking "%(ranking)s" comes from a plugin that is not loaded, so this table is '
        "ordered by %(summary)s."
    ),
    "ranking_failed": N_(
        'The ranking "%(ranking)s" failed, so this table is ordered by %(summary)s. %(problem)s'
    ),
    "unconfined": N_(
        "Bots ran unconfined: nothing kept them from reading files or using the network."
    ),
}


def note(code: str, **params: int | str) -> Note:
    return Note(code, Message(_SENTENCES[code], **params), params)


def practice_note(reason: str) -> Note:
    """A record from a later release may give a reason that this one does not know."""
    code = f"practice_{reason}"
    return note(code if code in _SENTENCES else "practice")
