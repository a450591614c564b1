"""What the guides' pages cost with the starter content, and with 25 times as much.

The large site has 50 guides, and its Ito has 100 twists. The two are measured in turn, several
times over, in processor time.
"""

import gzip
from collections import defaultdict
from functools import partial
from statistics import median

from benchmarks.scratch import seconds

# isort: split
from django.core.management import call_command
from django.db import transaction
from django.test import Client

from content.guides.models import Guide, Question, Section, Twist

PASSES, REPEATS = 5, 7
PAGES = [
    "/",
    "/?q=backward+step",
    "/games/ito/",
    "/games/ito/twists/",
    "/games/ito/rules/",
    "/saved/",
]


def grow() -> None:
    """Every copy has words of its own, so that none is rendered from another's cache entry."""
    ito = Guide.objects.get(slug="ito")
    starter = [list(model.objects.filter(guide=ito)) for model in (Section, Question, Twist)]
    for number in range(48):
        guide = Guide.objects.get(pk=ito.pk)
        guide.pk, guide.slug = None, f"game-{number}"
        guide.save()
        for parts in starter:
            for part in parts:
                part.pk, part.guide, part.body = None, guide, f"{part.body} {number}"
                part.save()
    for twist in Twist.objects.exclude(guide__slug__in=["ito", "the-game"])[:95]:
        twist.guide, twist.slug = ito, f"twist-{twist.pk}"
        twist.save()


def main() -> None:
    call_command("migrate", verbosity=0)
    client = Client()
    times: dict[tuple[str, bool], list[float]] = defaultdict(list)
    weights = {}
    for large in [False, True] * PASSES:
        with transaction.atomic():
            if large:
                grow()
            for page in PAGES:
                response = client.get(page)
                assert response.status_code == 200
                weights[page, large] = len(gzip.compress(response.content)) / 1000
                for _ in range(REPEATS):
                    times[page, large].append(1000 * seconds(partial(client.get, page)))
            transaction.set_rollback(True)
    print("| page | starter, ms | large, ms | ratio | starter, KB | large, KB |")
    print("| --- " * 6 + "|")
    for page in PAGES:
        small, big = median(times[page, False]), median(times[page, True])
        sizes = f"{weights[page, False]:.1f} | {weights[page, True]:.1f}"
        print(f"| `{page}` | {small:.1f} | {big:.1f} | {big / small:.1f} | {sizes} |")


if __name__ == "__main__":
    main()
