"""An adviser's opinion of moves, from what the seat could see. It never touches a ranking."""

from arena.student.review.adviser import FULL, QUICK, Effort, Opinion, best_move, judge, values
from arena.student.review.matches import Verdict, mistakes, review_hand, review_match

__all__ = [
    "FULL",
    "QUICK",
    "Effort",
    "Opinion",
    "Verdict",
    "best_move",
    "judge",
    "mistakes",
    "review_hand",
    "review_match",
    "values",
]
