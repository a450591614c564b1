"""Bots for The Game. Every choice is a pure function of what one seat may know."""

from games.bots.commands import next_command, next_move
from games.bots.hints import Hint, hint, hint_for
from games.bots.marks import wanted_marks
from games.bots.reviews import CostlyTurn, Review, review
from games.bots.search import Plan, plan_turn
from games.bots.win_rates import difficulty

__all__ = [
    "CostlyTurn",
    "Hint",
    "Plan",
    "Review",
    "difficulty",
    "hint",
    "hint_for",
    "next_command",
    "next_move",
    "plan_turn",
    "review",
    "wanted_marks",
]
