import threading

import pytest
from django.db import connection

from content.categories.drawing import Filters, draw
from content.categories.models import Category
from content.categories.refusal import Refusal
from content.moderation import decisions, submissions
from content.moderation.audit import Moderator
from content.moderation.models import Action, Entry
from tests.content.categories.making import account, browsing_as, make_list, moderator, text_of
from tests.content.moderation.queueing import (
    QUEUE,
    WORDS,
    as_read,
    decide,
    drawn,
    newest,
    report,
    say,
    submit,
    suggest,
)


def strangers_draw(category_list):
    return sorted(each.subject for each in draw(1, Filters(lists=(category_list.pk,)), None, 9))


@pytest.fixture
def ours(ada):
    return make_list("A", "B", owner=ada, name="Ours")


@pytest.fixture
def published(ours, owner, mod):
    decide(mod, "approve", submit(owner, ours))
    return ours


def test_a_list_reaches_strangers_only_once_approved(ours, owner, mod):
    entry = submit(owner, ours)
    assert submit(owner, ours) == entry
    assert strangers_draw(ours) == []
    assert "1 entry is waiting" in text_of(mod.get("/admin/"))
    decide(mod, "approve", entry)
    assert strangers_draw(ours) == ["A", "B"]
    assert "Approved" in text_of(owner.get("/lists/sent/"))
    assert "The queue is empty" in text_of(mod.get("/admin/"))


def test_a_rejection_needs_a_reason_which_the_author_reads(ours, owner, mod):
    entry = submit(owner, ours)
    assert "Give a reason" in decide(mod, "reject", entry)
    assert newest().state == "waiting"
    assert not Action.objects.exists()
    decide(mod, "reject", entry, reason="Too narrow")
    for address in ("/lists/sent/", f"/lists/mine/{ours.slug}/"):
        assert "Too narrow" in text_of(owner.get(address))
    assert strangers_draw(ours) == []
    assert submit(owner, ours) != entry


def test_an_author_s_edit_goes_back_to_review_and_games_keep_their_words(published, owner, mod):
    category = published.categories.get(subject="A")
    in_history = drawn(category)
    owner.post(f"/lists/mine/{published.slug}/{category.pk}/", WORDS)
    owner.post(f"/lists/mine/{published.slug}/", {**WORDS, "subject": "Added"})
    assert strangers_draw(published) == ["B"]
    assert "Walrus" not in owner.get(published.get_absolute_url()).text
    assert Entry.objects.filter(state="waiting").count() == 1
    decide(mod, "approve", newest())
    assert strangers_draw(published) == ["Added", "B", "Walrus hats"]
    in_history.refresh_from_db()
    assert (in_history.text, in_history.hidden) == ("A\nDull\nThrilling", False)


def test_rejected_changes_leave_the_rest_of_a_list_public(published, owner, mod):
    owner.post(f"/lists/mine/{published.slug}/", WORDS)
    decide(mod, "reject", newest(), reason="No")
    assert strangers_draw(published) == ["A", "B"]


def test_a_new_name_takes_a_list_out_of_view_and_saving_no_change_does_not(
    published, owner, client
):
    address = f"/lists/mine/{published.slug}/details/"
    owner.post(address, {"name": "Ours", "language": "en"})
    assert strangers_draw(published) == ["A", "B"]
    owner.post(address, {"name": "Unread name", "language": "en"})
    assert strangers_draw(published) == []
    assert "Unread name" not in client.get("/lists/").text
    assert (newest().state, newest().evidence) == ("waiting", "Unread name")


def test_an_edit_made_after_the_moderator_read_the_list_is_not_approved_unread(ours, owner, mod):
    read = submit(owner, ours)
    owner.post(f"/lists/mine/{ours.slug}/", WORDS)
    assert "changed it since you opened it" in decide(mod, "approve", read)
    form = {"entries": as_read(read), "decision": "approve", "name": "Ours", "language": "en"}
    assert "changed it since" in text_of(mod.post(f"{QUEUE}{read.pk}/", form, follow=True))
    assert strangers_draw(ours) == []


@pytest.mark.parametrize("step", ["private", "delete"])
def test_a_list_that_its_owner_takes_back_leaves_the_queue(ours, owner, mod, step):
    entry = submit(owner, ours)
    owner.post(f"/lists/mine/{ours.slug}/{step}/")
    assert "has been withdrawn" in decide(mod, "approve", entry)
    assert strangers_draw(ours) == []
    assert mod.get(f"{QUEUE}{entry.pk}/").status_code == 200


def test_a_list_can_be_edited_and_approved_with_some_left_out(ours, owner, mod):
    entry = submit(owner, ours)
    elsewhere = Category.objects.public().first()
    left_out = [ours.categories.get(subject="A").pk, elsewhere.pk]
    form = {"name": "Tidier", "language": "fr", "left_out": left_out, "reason": "Thanks"}
    mod.post(f"{QUEUE}{entry.pk}/", {"entries": as_read(entry), "decision": "approve", **form})
    ours.refresh_from_db()
    assert (ours.name, ours.language, strangers_draw(ours)) == ("Tidier", "fr", ["B"])
    assert Category.objects.public().filter(pk=elsewhere.pk).exists()
    assert "Thanks" in text_of(owner.get(f"/lists/mine/{ours.slug}/"))


def test_a_suggestion_can_be_edited_and_approved_into_another_list(ada, owner, mod):
    entry = suggest(owner)
    assert not Category.objects.filter(subject="Walrus hats").exists()
    form = {**WORDS, "subject": "Hats for a walrus", "into": "animal-kingdom"}
    mod.post(f"{QUEUE}{entry.pk}/", {"entries": as_read(entry), "decision": "approve", **form})
    category = Category.objects.public().get(subject="Hats for a walrus")
    assert (category.category_list.slug, category.author) == ("animal-kingdom", ada)
    assert "Published as: Hats for a walrus" in text_of(owner.get("/lists/sent/"))


def test_a_suggestion_is_not_taken_twice_or_for_a_player_s_list(published, owner, mod):
    first = suggest(owner)
    assert suggest(owner) == suggest(owner, subject="Other", into=published.slug) == first
    second = suggest(browsing_as(account("bo")))
    assert "already has this category" in decide(mod, "approve", first, second)
    assert Category.objects.filter(subject="Walrus hats").count() == 1
    assert newest().state == "waiting"


def test_the_queue_is_oldest_first_with_likely_duplicates_beside_each_entry(ada, owner, mod):
    make_list("Hats for a walrus", "Names for a narwhal")
    entries = [
        suggest(owner),
        report(say("Boo")),
        submit(owner, make_list("Narwhal names", owner=ada)),
    ]
    page = mod.get(QUEUE)
    assert [card.entry for card in page.context["cards"]] == entries
    assert "Likely duplicates Hats for a walrus" in text_of(page)
    assert "Likely duplicates Names for a narwhal" in text_of(page)


def test_a_long_list_is_cut_short_in_the_queue_and_whole_on_its_own_page(ada, owner, mod):
    entry = submit(owner, make_list(*(f"Walrus {n}" for n in range(8)), owner=ada))
    assert "Read all 8, then approve" in text_of(mod.get(QUEUE))
    assert "Walrus 7" in text_of(mod.get(f"{QUEUE}{entry.pk}/"))


def test_a_bulk_decision_passes_over_entries_of_another_kind(ours, owner, mod):
    entries = [suggest(owner), report(say("Boo")), submit(owner, ours)]
    assert "2 entries decided" in decide(mod, "approve", *entries)
    assert list(Entry.objects.order_by("pk").values_list("state", flat=True)) == [
        "approved",
        "waiting",
        "approved",
    ]


def test_the_second_moderator_is_told_who_decided(owner, mod):
    entry = suggest(owner)
    decide(mod, "reject", entry, reason="No")
    assert "mod has decided it already: Rejected" in decide(
        browsing_as(moderator("two")), "approve", entry
    )
    assert not Category.objects.filter(subject="Walrus hats").exists()


@pytest.mark.django_db(transaction=True)
def test_of_moderators_deciding_at_the_same_moment_only_one_wins():
    key = suggest(browsing_as(account())).pk
    start, outcomes = threading.Barrier(4), []

    def act(user, decision):
        entry = Entry.objects.get(pk=key)
        start.wait()
        try:
            decision(Moderator(user, "Because"), entry)
            outcomes.append("won")
        except Refusal:
            outcomes.append("refused")
        finally:
            connection.close()

    threads = [
        threading.Thread(target=act, args=(moderator(f"mod{n}"), decision))
        for n, decision in enumerate([decisions.approve, decisions.reject] * 2)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(outcomes) == ["refused"] * 3 + ["won"]
    assert Action.objects.count() == 1


@pytest.mark.parametrize(
    "change",
    [
        {"entries": []},
        {"entries": "1"},
        {"entries": f"{'9' * 30}:0"},
        {"decision": "eat"},
        {"reason": "a\0"},
    ],
)
def test_a_malformed_decision_changes_nothing(owner, mod, change):
    form = {"entries": as_read(suggest(owner)), "decision": "approve", **change}
    assert 'class="error"' in mod.post(QUEUE, form, follow=True).text
    assert newest().state == "waiting"


def test_a_list_longer_than_its_card_is_approved_only_from_its_own_page(mod):
    ada = account("prolific")
    client = browsing_as(ada)
    short, long = (submit(client, make_list(*rows, owner=ada)) for rows in ("ABCDE", "ABCDEF"))
    assert "read it all" in decide(mod, "approve", short, long)
    assert list(Entry.objects.filter(state="waiting")) == [long]
    form = {"entries": as_read(long), "decision": "approve", "name": "Long", "language": "en"}
    mod.post(f"{QUEUE}{long.pk}/", form)
    assert Entry.objects.get(pk=long.pk).state == "approved"


def test_a_long_list_is_approved_in_turns_that_stop_if_its_owner_changes_it(
    ada, owner, mod, monkeypatch
):
    own = make_list("A", "B", "C", owner=ada)
    entry = submit(owner, own)
    last = own.categories.get(subject="C")

    def edit_between_turns(keys):
        yield keys[:1]
        owner.post(f"/lists/mine/{own.slug}/{last.pk}/", {**WORDS, "subject": "Unread"})
        yield keys[1:]

    monkeypatch.setattr("content.moderation.decisions.ROWS_A_TURN", 1)
    monkeypatch.setattr("content.moderation.decisions.batches", edit_between_turns)
    decide(mod, "approve", entry)
    assert sorted(each.subject for each in own.categories.public()) == ["A", "B"]
    assert newest().state == "waiting"


def test_an_edit_made_in_private_between_an_approval_s_turns_stays_unreviewed(
    ada, owner, mod, monkeypatch
):
    own = make_list("A", "B", owner=ada)
    entry = submit(owner, own)
    last = own.categories.get(subject="B")

    def edit_between_turns(keys):
        submissions.make_private(own)
        owner.post(f"/lists/mine/{own.slug}/{last.pk}/", {**WORDS, "subject": "Unread"})
        yield keys

    monkeypatch.setattr("content.moderation.decisions.ROWS_A_TURN", 1)
    monkeypatch.setattr("content.moderation.decisions.batches", edit_between_turns)
    decide(mod, "approve", entry)
    assert [each.subject for each in submissions.unreviewed(own)] == ["Unread"]


def test_a_category_that_is_left_out_is_never_public_on_its_way_to_retirement(
    ada, owner, mod, monkeypatch
):
    own, public = make_list("A", "B", owner=ada), []
    entry = submit(owner, own)
    monkeypatch.setattr(
        "content.moderation.measures.retire_category",
        lambda by, key: public.extend(own.categories.public().values_list("subject", flat=True)),
    )
    form = {"entries": as_read(entry), "decision": "approve", "name": "Ours", "language": "en"}
    mod.post(f"{QUEUE}{entry.pk}/", {**form, "left_out": own.categories.get(subject="B").pk})
    assert public == ["A"]
