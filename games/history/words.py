"""The words behind phrase numbers, read afresh each time so that hiding one takes at once."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from content.phrases.models import Phrase

Words = dict[tuple[int, int], str | None]  # By room and number. None if hidden or erased.


def words_for(wanted: Iterable[tuple[int, int | None]]) -> Words:
    numbers = defaultdict(set)
    for room, number in wanted:
        if number is not None:
            numbers[room].add(number)
    if not numbers:
        return {}
    rooms = (Q(room_key=room, number__in=each) for room, each in numbers.items())
    return Phrase.objects.filter(Q(*rooms, _connector=Q.OR)).readable()
