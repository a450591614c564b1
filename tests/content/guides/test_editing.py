import re
import threading

import httpx
import pytest
from django.db import IntegrityError, connection
from reversion.models import Version

from content.guides.models import Guide, Question, Section, Twist
from content.guides.playable import published_twists
from tests.content.guides.editors import add_twist, address, editor, filled, submit

CLASH = "Someone else saved this"


@pytest.fixture
def edith(db):
    return editor()


@pytest.fixture
def advice(db):
    return Section.objects.get(guide__slug="ito", slug="advice")


def revisions(client, text):
    """The addresses on the history page, oldest first."""
    return [entry["url"] for entry in client.get(address(text, "history")).context["action_list"]][
        ::-1
    ]


def test_editors_can_edit_guides_and_nothing_else(edith):
    listed = edith.get("/admin/").context["app_list"]
    assert [(app["app_label"], len(app["models"])) for app in listed] == [("guides", 4)]
    for url in ("/admin/accounts/user/", "/admin/auth/group/", "/admin/moderation/entry/"):
        assert edith.get(url).status_code == 403


def test_saving_any_starter_text_untouched_changes_nothing(edith):
    for model in (Guide, Section, Question, Twist):
        text = model.objects.last()
        before = model.objects.values().get(pk=text.pk)
        assert submit(edith, address(text)).status_code == 302
        after = model.objects.values().get(pk=text.pk)
        for name in set(before) - {"updated_at", "body", "twists_intro"}:
            assert after[name] == before[name]


def test_an_edit_shows_at_once_on_every_worker(start_server, site):
    workers = [site, start_server()]
    for worker in workers:
        assert "Hear everyone first" in httpx.get(f"{worker.url}/games/ito/").text
    submit(editor(), address(Section.objects.get(guide__slug="ito", slug="advice")), body="*New*")
    for worker in workers:
        assert "<em>New</em>" in httpx.get(f"{worker.url}/games/ito/").text


def test_an_editor_publishes_a_guide_to_a_game_with_no_live_table(edith, client):
    fields = {"name": "Hush", "slug": "hush", "summary": "Say nothing.", "minutes": 5}
    submit(edith, "/admin/guides/guide/add/", min_players=2, max_players=4, **fields)
    guide = Guide.objects.get(slug="hush")
    section = {"name": "In short", "slug": "short", "body": "Be quiet.", "published": True}
    submit(edith, f"/admin/guides/section/add/?guide={guide.pk}", **section)
    assert client.get("/games/hush/").status_code == 404
    assert "Be quiet." in edith.get("/games/hush/?preview").text

    submit(edith, address(guide), published=True)
    assert "Be quiet." in client.get("/games/hush/").text
    assert "Say nothing." in client.get("/").text


def test_the_address_of_a_live_games_guide_cannot_change(edith):
    assert submit(edith, address(Guide.objects.get(slug="ito")), slug="other").status_code == 302
    assert Guide.objects.filter(slug="ito").exists()


def test_a_preview_shows_unsaved_words_and_saves_nothing(edith, client, advice):
    versions = Version.objects.count()
    assert "<em>Unsaved</em>" in submit(edith, address(advice), body="*Unsaved*", _preview=1).text
    assert "New twist" in add_twist(edith, published=False, _preview=1).text
    assert "Unsaved" not in client.get("/games/ito/").text
    assert not Twist.objects.filter(slug="new-twist").exists()
    assert Version.objects.count() == versions


def test_the_second_editor_sees_the_firsts_words_keeps_their_own_and_decides(edith, advice):
    eli = editor("eli")
    opened = filled(eli.get(address(advice)))
    submit(edith, address(advice), body="Edith’s <advice>")

    refused = eli.post(address(advice), opened | {"body": "Eli’s advice"})
    assert CLASH in refused.text
    assert "<dd>Edith’s &lt;advice&gt;</dd>" in refused.text
    assert Section.objects.get(pk=advice.pk).body == "Edith’s <advice>"

    assert eli.post(address(advice), filled(refused)).status_code == 302
    assert Section.objects.get(pk=advice.pk).body == "Eli’s advice"


def test_an_editor_keeps_their_words_when_the_text_was_deleted_meanwhile(edith, advice):
    opened = filled(edith.get(address(advice)))
    editor("eli").post(address(advice, "delete"), {"post": "yes"})
    refused = edith.post(address(advice), opened | {"body": "Edith’s advice"})
    assert "Someone deleted this" in refused.text
    assert not Section.objects.filter(body="Edith’s advice").exists()
    edith.post(refused.context["form_url"], filled(refused))
    assert Section.objects.filter(body="Edith’s advice").exists()


def test_a_change_of_options_alone_is_a_clash_too(edith):
    url = address(Twist.objects.get(slug="two-numbers-each"))
    opened = filled(edith.get(url))
    submit(editor("eli"), url, option_ito_numbers_each=4)
    assert CLASH in edith.post(url, opened).text


def test_of_two_saves_at_the_same_moment_exactly_one_wins(transactional_db):
    url = address(Section.objects.get(guide__slug="ito", slug="advice"))
    clients = {name: editor(name) for name in ("edith", "eli")}
    opened, together, answers = filled(clients["eli"].get(url)), threading.Barrier(2), {}

    def save(name):
        together.wait()
        answers[clients[name].post(url, opened | {"body": name}).status_code] = name
        connection.close()

    threads = [threading.Thread(target=save, args=[name]) for name in clients]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert set(answers) == {200, 302}
    assert Section.objects.get(guide__slug="ito", slug="advice").body == answers[302]


def test_a_restore_brings_back_one_text_and_its_options_and_touches_no_other(edith, advice):
    twist = Twist.objects.get(slug="two-numbers-each")
    submit(edith, address(twist), name="Four", option_ito_numbers_each=4)
    submit(edith, address(advice), body="Newer advice")
    assert submit(edith, revisions(edith, twist)[0]).status_code == 302
    twist.refresh_from_db()
    assert (twist.name, twist.options) == ("Two numbers each", {"numbers_each": 2})
    assert Section.objects.get(pk=advice.pk).body == "Newer advice"
    assert len(revisions(edith, twist)) == 3


def test_a_restore_does_not_silently_overwrite_a_save_made_meanwhile(edith, advice):
    original = revisions(edith, advice)[0]
    opened = filled(edith.get(original))
    submit(editor("eli"), address(advice), body="Eli’s advice")
    assert CLASH in edith.post(original, opened).text
    assert Section.objects.get(pk=advice.pk).body == "Eli’s advice"


def test_a_deleted_guide_is_recovered_first_and_then_its_parts(edith, advice):
    def recover(text):
        version = Version.objects.get_for_object(text).first()
        return f"/admin/guides/{text._meta.model_name}/recover/{version.pk}/"

    guide, section = recover(advice.guide), recover(advice)
    edith.post(address(advice.guide, "delete"), {"post": "yes"})
    assert "Could not load" in edith.get(section, follow=True).text
    submit(edith, guide)
    submit(edith, section)
    assert "Hear everyone first" in edith.get("/games/ito/").text


@pytest.mark.parametrize(
    ("game", "typed", "options"),
    [
        ("ito", {}, {}),
        ("ito", {"numbers_each": "3", "reverse": "True"}, {"numbers_each": 3, "reverse": True}),
        (
            "the-game",
            {"hand_change": "0", "on_fire": "False"},
            {"hand_change": 0, "on_fire": False},
        ),
        ("the-game", {"deal": "publisher"}, {"deal": "publisher"}),
    ],
)
def test_a_twist_holds_only_the_options_that_it_sets(edith, game, typed, options):
    add_twist(edith, game, **{f"option_{game}_{name}": value for name, value in typed.items()})
    assert published_twists(game)[-1].slug == "new-twist"
    assert published_twists(game)[-1].options == options


IMPOSSIBLE = {"deal": "publisher", "minimum": 5, "hand_change": -3}


@pytest.mark.parametrize(
    ("game", "typed", "reason"),
    [
        ("ito", {"option_ito_numbers_each": 6}, "less than or equal to 5"),
        ("ito", {"option_the-game_on_fire": "True"}, "belongs to another game"),
        (
            "the-game",
            {f"option_the-game_{name}": value for name, value in IMPOSSIBLE.items()},
            "Nobody can play 5 cards a turn from a hand of 3",
        ),
        ("ito", {"origin": ""}, "cannot be published without its origin"),
        ("ito", {"origin": "adapted"}, "Say what was changed"),
        ("ito", {"slug": "second-category"}, "already exists"),
        ("ito", {"slug": "main"}, "uses this anchor itself"),
        ("ito", {"name": "a\0"}, "Null characters"),
        ("ito", {"body": "a" * 20_001}, "at most 20000 characters"),
        ("ito", {"position": 10**30}, "less than or equal to 9999"),
        ("ito", {"guide": ""}, "This field is required"),
    ],
)
def test_a_twist_that_cannot_be_right_is_refused_with_the_reason(edith, game, typed, reason):
    page = add_twist(edith, game, **typed).text
    assert reason in page
    assert not re.search("Constraint .* is violated", page)
    assert Twist.objects.count() == 9


def test_a_draft_needs_no_origin_but_the_database_refuses_to_publish_it(edith):
    assert add_twist(edith, origin="", published=False).status_code == 302
    with pytest.raises(IntegrityError):
        Twist.objects.update(published=True)


def test_reading_the_editors_pages_and_rendering_a_preview_take_no_transaction(transactional_db):
    """On SQLite a transaction holds the one write lock, for which every room waits."""
    client, section = editor(), Section.objects.filter(guide__slug="ito").first()
    old = Version.objects.get_for_object(section).get()
    client.get("/admin/")  # A day's first request renews the sign-in.
    inside = []

    def note(run, *query):
        inside.append(connection.in_atomic_block)
        return run(*query)

    with connection.execute_wrapper(note):
        for url in (
            "/admin/guides/section/",
            "/admin/guides/twist/add/",
            address(section),
            address(section, f"history/{old.pk}"),
        ):
            assert client.get(url).status_code == 200
        assert not any(inside)
        assert (
            "Unsaved words"
            in submit(client, address(section), body="Unsaved words", _preview=1).text
        )
    assert not inside[-1]


def test_a_guide_and_a_twist_that_were_never_saved_can_be_previewed(db):
    client = editor()
    guide = {"name": "Quiet Stack", "slug": "quiet", "summary": "Hush.", "minutes": 5}
    size = {"min_players": 2, "max_players": 4}
    assert "Hush." in submit(client, "/admin/guides/guide/add/", **guide, **size, _preview=1).text
    assert "Something changes." in add_twist(client, _preview=1).text
    assert not Guide.objects.filter(slug="quiet").exists()


def test_only_editors_are_offered_a_guide_s_form_on_its_page(edith, client):
    form = address(Guide.objects.get(slug="ito"))
    assert form in edith.get("/games/ito/").text
    assert form not in client.get("/games/ito/").text


def test_a_version_that_cannot_be_read_is_explained(edith, advice):
    old = Version.objects.get_for_object(advice).get()
    Version.objects.filter(pk=old.pk).update(serialized_data="[{")
    page = edith.get(address(advice, f"history/{old.pk}"), follow=True)
    assert "incompatible version data" in page.text
