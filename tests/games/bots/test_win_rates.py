import pytest

from games.bots import difficulty
from games.bots.win_rates import interval
from games.rules.the_game import GAME, Options


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_stricter_rules_are_measured_as_harder(players):
    rule_sets = [
        Options(),
        Options(deal="publisher"),
        Options(deal="publisher", minimum=3),
        Options(deal="publisher", minimum=3, hand_change=-1),
    ]
    rates = [difficulty(options, players) for options in rule_sets]
    assert rates == sorted(rates, reverse=True)


@pytest.mark.parametrize("on_fire", [False, True])
@pytest.mark.parametrize(
    "rules", [("standard",), ("publisher",), ("publisher", 3), ("publisher", 3, -1)]
)
def test_every_starter_rule_set_is_measured_at_every_table_size(rules, on_fire):
    options = Options(*rules, on_fire=on_fire)
    fewest, most = GAME.table_size(options)
    assert all(0 <= difficulty(options, players) <= 1 for players in range(fewest, most + 1))


def test_options_that_play_alike_share_a_measurement():
    spelt_out = Options(deal="publisher", minimum=2)
    assert difficulty(spelt_out, 3) == difficulty(Options(deal="publisher"), 3)


def test_a_game_that_was_not_measured_has_no_figure():
    assert difficulty(Options(minimum=5), 3) is None
    assert difficulty(Options(), 1) is None
    assert difficulty(Options(), 0) is None


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
