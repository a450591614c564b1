from collections import Counter
from itertools import permutations
from random import Random

from games.rules.moment import Moment, Presence


def test_a_shuffle_gives_every_order_equally_often():
    moment = Moment(0, Random(1), None, Presence(), {}, 1)
    seen = Counter(moment.shuffled(b"abcd") for _ in range(24_000))
    assert set(seen) == set(map(bytes, permutations(b"abcd")))
    assert 880 < min(seen.values()) <= max(seen.values()) < 1120  # Four standard deviations.
