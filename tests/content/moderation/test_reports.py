import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from content.categories.drawing import Filters, draw
from content.moderation.models import Action, Entry
from content.moderation.reports import file_report
from content.phrases.models import Phrase
from cooprules.accounts import exports
from cooprules.accounts.erasure import erase
from cooprules.accounts.models import Player
from cooprules.accounts.signals import players_merged
from cooprules.accounts.suspension import is_suspended
from tests.content.categories.making import account, browsing_as, make_list, moderator, text_of
from tests.content.moderation.queueing import (
    QUEUE,
    WORDS,
    decide,
    drawn,
    newest,
    report,
    say,
    submit,
    suggest,
    undo,
)

pytestmark = pytest.mark.django_db


def readable():
    return [text for _, text in sorted(Phrase.objects.readable().items())]


def can_draw(category_list):
    found = draw(1, Filters(lists=(category_list.pk,)), category_list.owner_id, 9)
    return sorted(each.subject for each in found)


def test_reports_of_the_same_words_share_an_entry_and_each_reporter_counts_once(ada):
    category = make_list("A").categories.get()
    phrase = drawn(category)
    file_report(ada, phrase, "Bad\0" + "x" * 900)
    file_report(ada, phrase, "Again")
    report(phrase)
    category.refresh_from_db()
    assert (Entry.objects.get().reports.count(), category.reported) == (2, 2)


@pytest.mark.parametrize("kind", ["name", "room", "clue", "chat", "category"])
def test_one_action_hides_the_text_the_evidence_stays_and_it_can_be_undone(ada, mod, kind):
    say("Kind words", ada)
    decide(mod, "hide", report(say("Nasty words", ada, kind)))
    assert readable() == ["Kind words", None]
    assert "Nasty words" in text_of(mod.get(f"{QUEUE}?decided=1"))
    assert "Hid text Nasty words ada" in text_of(mod.get("/admin/moderation/action/"))
    undo(mod, "hide-phrase")
    assert readable() == ["Kind words", "Nasty words"]
    assert "undone already" in undo(mod, "hide-phrase")
    assert list(Action.objects.order_by("pk").values_list("verb", flat=True)) == [
        "uphold",
        "hide-phrase",
        "undo",
    ]


def test_a_report_outlives_its_phrase(mod):
    entry = report(say("Nasty words"))
    Phrase.objects.all().delete()
    assert "Nasty words" in text_of(mod.get(QUEUE))
    assert "1 entry decided" in decide(mod, "hide", entry)


def test_hiding_a_category_hides_it_in_every_room_and_stops_it_being_drawn(mod):
    public = make_list("A", "B")
    category = public.categories.get(subject="A")
    drawn(category, room=2)
    decide(mod, "hide", report(drawn(category, room=1)))
    assert (readable(), can_draw(public)) == ([None, None], ["B"])
    undo(mod, "hide-category")
    assert (readable(), can_draw(public)) == (["A\nDull\nThrilling"] * 2, ["A", "B"])


def test_deleting_a_reported_category_does_not_keep_its_words_from_being_hidden(ada, mod):
    own = make_list("A", owner=ada)
    drawn(own.categories.get(), room=2)
    entry = report(drawn(own.categories.get()))
    own.delete()
    decide(mod, "hide", entry)
    assert readable() == [None, None]


def test_a_retired_category_is_no_longer_drawn_but_games_keep_its_words(mod):
    public = make_list("A", "B")
    decide(mod, "retire-category", report(drawn(public.categories.get(subject="A"))))
    assert (readable(), can_draw(public)) == (["A\nDull\nThrilling"], ["B"])
    undo(mod, "retire-category")
    assert can_draw(public) == ["A", "B"]


def test_a_retired_list_cannot_be_used_or_resubmitted_and_returns_as_it_was(ada, owner, mod):
    own = make_list("A", "B", owner=ada)
    decide(
        mod, "hide-and-retire-list", report(drawn(own.categories.get(subject="A"))), reason="Cruel"
    )
    for page, form in (("", WORDS), ("submit/", {}), ("private/", {})):
        shown = text_of(owner.post(f"/lists/mine/{own.slug}/{page}", form, follow=True))
        assert "Retired." in shown
        assert "Cruel" in shown
    assert can_draw(own) == []
    undo(mod, "retire-list")
    own.refresh_from_db()
    assert (own.state, can_draw(own)) == ("private", ["B"])


def test_a_suspension_stops_submissions_until_it_is_undone(ada, owner, mod):
    entry = report(say("Nasty", ada))
    decide(mod, "hide-and-suspend", entry)
    assert is_suspended(ada)
    assert suggest(owner) == entry
    undo(mod, "suspend")
    assert suggest(owner).kind == "suggestion"


def test_a_moderator_cannot_suspend_the_staff(mod):
    colleague = Player.objects.create(user=moderator("colleague"))
    assert "on the staff" in decide(mod, "hide-and-suspend", report(say("Hm", colleague)))
    assert (is_suspended(colleague), readable(), newest().state) == (False, ["Hm"], "waiting")


def test_a_dismissed_report_changes_nothing_and_someone_else_can_report_again(mod):
    phrase = say("Harmless")
    first = report(phrase)
    decide(mod, "dismiss", first)
    assert readable() == ["Harmless"]
    assert report(phrase) != first


def test_a_guest_s_record_follows_them_into_an_account(ada, mod):
    guest = Player.objects.create()
    decide(mod, "hide", report(say("Nasty", guest)))
    file_report(guest, say("Other"), "Rude")
    players_merged.send(Player, guest=guest, account=ada)
    guest.delete()
    assert ada.entries.get().evidence == "Nasty"
    assert Action.objects.filter(author=ada).count() == 2
    assert list(exports.sections["reports"](ada)) == [{"about": "chat", "reason": "Rude"}]


def everything_stored():
    return str([list(model._base_manager.values_list()) for model in apps.get_models()])


def test_erasure_leaves_none_of_a_person_s_words_in_any_table(ada, owner, mod):
    own = make_list("Quokka subject", owner=ada, name="Quokka list")
    decide(
        mod, "approve", submit(owner, own), suggest(owner, subject="Quokka idea"), reason="Quokka!"
    )
    category = own.categories.get()
    mod.post(
        f"/admin/categories/category/{category.pk}/change/", {**WORDS, "subject": "Quokka edit"}
    )
    mod.post(
        f"/admin/categories/categorylist/{own.pk}/change/", {"name": "Quokka 2", "language": "en"}
    )
    decide(mod, "hide-and-retire-list", report(drawn(category), "Says Quokka"))
    undo(mod, "retire-list")
    suggest(owner, subject="Quokka waiting")
    report(say("Quokka chat", ada))
    file_report(ada, say("Someone else's words"), "Quokka reason")
    assert "Quokka idea" in str(list(exports.sections["submissions"](ada)))
    assert "Quokka edit" in str(list(exports.sections["lists"](ada)))
    logged = Action.objects.count()

    erase(ada)

    assert "quokka" not in everything_stored().lower()
    assert Action.objects.count() == logged
    assert [entry.evidence for entry in Entry.objects.filter(state="waiting")] == [
        "Someone else's words"
    ]
    for address in (f"{QUEUE}?decided=1", "/admin/moderation/action/"):
        assert mod.get(address).status_code == 200


def test_reviewing_a_report_reads_nothing_of_any_room_or_game(ada, mod):
    """So no page of the queue can tell a moderator anyone's numbers."""
    entry = report(say("A clue", ada, "clue"))
    secret = [
        model._meta.db_table for model in apps.get_models() if model.__module__.startswith("games.")
    ]
    with CaptureQueriesContext(connection) as queries:
        assert "A clue" in text_of(mod.get(QUEUE))
        decide(mod, "dismiss", entry)
        assert "A clue" in text_of(mod.get(f"{QUEUE}?decided=1"))
    assert secret
    assert not [table for table in secret for query in queries if table in query["sql"]]


def test_an_author_is_not_shown_the_reports_about_them(mod):
    ada = account("reported")
    decide(mod, "dismiss", report(say("Borderline", ada)), reason="Watch this one")
    page = text_of(browsing_as(ada).get("/lists/sent/"))
    assert "Nothing sent yet" in page
    assert "Watch this one" not in page
