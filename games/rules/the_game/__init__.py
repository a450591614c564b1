"""The Game: play all 98 cards onto two climbing and two falling piles."""

from games.rules.game import Game
from games.rules.refusal import gettext_noop
from games.rules.the_game import moves, options, turns, views
from games.rules.the_game.options import Options
from games.rules.the_game.record import Record, record
from games.rules.the_game.state import State, deal, deal_from
from games.rules.the_game.views import Sight, sight

__all__ = ["GAME", "Options", "Record", "Sight", "State", "deal_from", "sight"]

GAME: Game[Options, State] = Game(
    kind="the-game",
    title=gettext_noop("The Game"),
    options=Options,
    state=State,
    table_size=options.table_size,
    check=options.check,
    advice=options.advice,
    deal=deal,
    moves={
        moves.GoFirst: moves.go_first,
        moves.Play: moves.play,
        moves.TakeBack: moves.take_back,
        moves.EndTurn: moves.end_turn,
        moves.Concede: moves.concede,
        moves.SetMark: moves.set_mark,
    },
    remove=turns.remove,
    abandon=turns.abandon,
    screen_chat=moves.screen_chat,
    waiting_for=lambda state: (state.turn,) if state.turn else state.players,
    stage=lambda state: (state.turns_taken, state.turn),
    table_view=views.table_view,
    seat_view=views.seat_view,
    record=record,
    takes_substitutes=True,
    has_bots=True,
)
