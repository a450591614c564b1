"""What holds at every step of whole games, played by chance from fixed seeds."""

from random import Random

import pytest

from games.rules.room.state import Room
from tests.games.rules import random_play as chance
from tests.games.rules.table import NAMES, Table

pytestmark = pytest.mark.parametrize("seed", range(20))


@pytest.fixture
def random(seed):
    return Random(seed)


@pytest.fixture
def steps(kind, seed, random):
    """The table after each step of a game, with a watcher, and now and then a leaver."""

    def play():
        names = " ".join(NAMES[: random.randint(2, 5)])
        table = Table(kind, names, " ".join(chance.some_twists(kind, random)), seed).started()
        table.join("Watcher")
        for _ in range(2000):
            if not table.room.running:
                return
            yield table
            luck = random.random()
            if luck < 0.015:
                table.do(random.choice(table.game.players), "watch")
            else:
                (chance.any_move if luck < 0.25 else chance.move_on)(table, random)
        pytest.fail("The game does not end.")

    return play()


def test_a_running_game_always_has_a_next_action_and_ends_once(steps):
    *_, table = steps
    assert [game.deal.number for game in table.finished] == [*range(1, table.room.deals + 1)]
    chance.check_cards(table.game)


def test_no_card_is_lost_or_doubled(steps):
    for table in steps:
        chance.check_cards(table.game)


def test_state_and_views_survive_storing_and_loading(steps):
    for table in steps:
        chance.check_storing(table.room)
        before = table.view("Ada"), table.surroundings()
        table.restart()
        assert (table.view("Ada"), table.surroundings()) == before


def test_a_view_offers_exactly_the_moves_that_are_accepted_and_change_something(steps, random):
    for table in steps:
        for name in (table.room.waiting_for()[0], random.choice(table.game.players), "Watcher"):
            for type, fields, offered in chance.game_commands(table, name, random):
                result = table.attempt(name, type, **fields)
                assert (isinstance(result, Room) and result.game != table.game) == offered, type


def test_neither_a_refusal_nor_a_move_alters_the_state_that_it_started_from(steps, random):
    for table in steps:
        before, name = chance.stored(table.room), random.choice(table.room.members).id
        for type, fields, *_ in (
            *chance.game_commands(table, name, random),
            chance.room_command(table, random),
        ):
            table.attempt(name, type, **fields)
        assert chance.stored(table.room) == before


def test_views_and_refusals_do_not_depend_on_anyone_elses_secrets(steps, random):
    for table in steps:
        viewers = (None, table.id("Watcher"), table.room.host, *table.game.players)
        chance.check_secrets(table, random.choice(viewers), random)
