"""What a moderator can do to words and their authors. Each is logged, and can be undone.

A measure that is already in force changes nothing and is not logged again.
"""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from content.categories import edition
from content.categories.models import Category, CategoryList
from content.categories.refusal import Refusal
from content.moderation import submissions
from content.moderation.audit import Moderator
from content.moderation.models import Action
from content.phrases.models import Phrase
from cooprules.accounts import suspension
from cooprules.accounts.models import Player

Verb = Action.Verb
State = CategoryList.State


@transaction.atomic
def hide_phrase(by: Moderator, key: int) -> None:
    showing = Phrase.objects.filter(pk=key, hidden=False, erased=False)
    if phrase := showing.select_for_update().first():
        showing.hide()
        by.log(Verb.HIDE_PHRASE, phrase.text, phrase.author_id, key)


@transaction.atomic
def hide_category(by: Moderator, key: int) -> None:
    """Withdraw it, and hide its words in every game that drew it, even if it has been deleted."""
    category = Category.objects.filter(pk=key, hidden=False).first()
    drawn = Phrase.objects.filter(category_key=key, hidden=False)
    if shown := category or drawn.first():
        drawn.hide()  # Rooms before the category, as a room's commit locks them.
        Category.objects.filter(pk=key).update(hidden=True)
        by.log(Verb.HIDE_CATEGORY, shown, shown.author_id, key)


@transaction.atomic
def retire_category(by: Moderator, key: int) -> None:
    """Stop it being drawn. Games that drew it keep its words."""
    if category := Category.objects.select_for_update().filter(pk=key, retired=False).first():
        Category.objects.filter(pk=key).update(retired=True)
        by.log(Verb.RETIRE_CATEGORY, category, category.author_id, key)


@transaction.atomic
def retire_list(by: Moderator, key: int) -> None:
    in_use = CategoryList.objects.filter(pk=key).exclude(state=State.RETIRED)
    if found := in_use.select_for_update().first():
        in_use.update(state=State.RETIRED)
        submissions.leave_queue(found)
        by.log(Verb.RETIRE_LIST, found, found.owner_id, key, state_before=found.state)


@transaction.atomic
def suspend_author(by: Moderator, key: int | None) -> None:
    player = Player.objects.select_for_update().filter(pk=key or 0).first()
    if player is None:
        raise Refusal(_("These words have no author to suspend."))
    if player.user and player.user.is_staff:
        raise Refusal(_("The author is on the staff. Only an admin can suspend them, under Users."))
    if not suspension.is_suspended(player):
        suspension.suspend(player)
        by.log(Verb.SUSPEND, "", player.pk)


def _show_phrase(action: Action) -> None:
    Phrase.objects.filter(pk=action.target or 0).unhide()


def _show_category(action: Action) -> None:
    Phrase.objects.filter(category_key=action.target or 0).unhide()
    Category.objects.filter(pk=action.target or 0).update(hidden=False)


def _restore_category(action: Action) -> None:
    Category.objects.filter(pk=action.target or 0).update(retired=False)


def _restore_list(action: Action) -> None:
    if found := CategoryList.objects.select_for_update().filter(pk=action.target or 0).first():
        found.state = action.state_before
        found.save(update_fields=["state"])
        edition.outdate()
        if found.state == State.REVIEW:
            submissions.ask_for_review(found)


def _reinstate(action: Action) -> None:
    if action.author:
        suspension.reinstate(action.author)


REVERSALS: dict[str, Callable[[Action], None]] = {
    Verb.HIDE_PHRASE: _show_phrase,
    Verb.HIDE_CATEGORY: _show_category,
    Verb.RETIRE_CATEGORY: _restore_category,
    Verb.RETIRE_LIST: _restore_list,
    Verb.SUSPEND: _reinstate,
}


@transaction.atomic
def undo(by: Moderator, action: Action) -> None:
    if action.verb not in REVERSALS:
        raise Refusal(_("Only hiding, retiring and suspending can be undone."))
    if not Action.objects.filter(pk=action.pk, undone=False).update(undone=True):
        raise Refusal(_("That has been undone already."))
    REVERSALS[action.verb](action)
    words = f"{action.get_verb_display()}: {action.words}".removesuffix(": ")
    by.log(Verb.UNDO, words, action.author_id, action.pk)
