"""Ito: put secret numbers in order, using nothing but examples."""

from games.rules.game import Game
from games.rules.ito import moves, options, rounds, views
from games.rules.ito.options import Options
from games.rules.ito.record import Record, record
from games.rules.ito.state import State
from games.rules.refusal import gettext_noop

__all__ = ["GAME", "Options", "Record", "State"]

GAME: Game[Options, State] = Game(
    kind="ito",
    title=gettext_noop("Ito"),
    options=Options,
    state=State,
    table_size=lambda options: (2, 10),
    advice=options.advice,
    deal=rounds.deal,
    moves={
        moves.Choose: moves.choose,
        moves.Redraw: moves.redraw,
        moves.Propose: moves.propose,
        moves.Clue: moves.clue,
        moves.Place: moves.place,
        moves.Agree: moves.agree,
        moves.Withdraw: moves.withdraw,
        moves.Exposed: moves.exposed,
    },
    remove=rounds.remove,
    abandon=rounds.abandon,
    screen_chat=moves.screen,
    waiting_for=rounds.waiting_for,
    stage=lambda state: (state.round, state.categories, state.offers),
    redeal=rounds.redeal,
    table_view=views.table_view,
    seat_view=views.seat_view,
    phrases=views.phrases,
    record=record,
    one_game_options=frozenset({"reverse"}),
    has_categories=True,
)
