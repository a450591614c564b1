"""Players' reports of what was said or drawn at a table."""

from django.db import transaction
from django.db.models import F

from content.categories.models import Category
from content.categories.text import CONTROL, tidy
from content.moderation.models import MAX_REASON, Entry, Report
from content.phrases.models import Phrase
from cooprules.accounts.models import Player


@transaction.atomic
def file_report(reporter: Player, phrase: Phrase, reason: str) -> None:
    """Put the words in the queue. Reporting the same words again changes nothing."""
    # The lock makes two reports of one phrase take turns, and holds off its author's erasure.
    current = Phrase.objects.select_for_update().filter(pk=phrase.pk).first()
    if current is None or current.hidden or current.erased:
        return
    if Report.objects.filter(entry__phrase_key=current.pk, reporter=reporter).exists():
        return
    entry, _ = Entry.objects.get_or_create(
        phrase_key=current.pk,
        state=Entry.State.WAITING,
        defaults={
            "kind": Entry.Kind.REPORT,
            "phrase_kind": current.kind,
            "evidence": current.text,
            "author_id": current.author_id,
            "category_key": current.category_key,
        },
    )
    entry.reports.create(reporter=reporter, reason=CONTROL.sub("", tidy(reason))[:MAX_REASON])
    if current.category_key:
        Category.objects.filter(pk=current.category_key).update(reported=F("reported") + 1)
