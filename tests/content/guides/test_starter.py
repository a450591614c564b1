import copy

import pytest
from django.apps import apps
from django.contrib.auth.models import Group

from content.guides.models import Guide, Question, Section, Twist
from content.guides.starter import load, starter_guides, starter_twist_options
from tests.content.guides.editors import other_game

NEW_TWIST = {"name": "Whisper", "origin": "house", "summary": "Whisper your clue."}


@pytest.fixture
def upgrade(db, monkeypatch):
    """The next version's starter content, to change and then load."""
    content = copy.deepcopy(starter_guides())
    monkeypatch.setattr(load, "starter_guides", lambda: content)
    return content


def migrate():
    load.after_migrate(apps.get_app_config("guides"))


def test_all_starter_content_passes_the_checks_that_editors_face(db):
    for model in (Guide, Section, Question, Twist):
        assert model.objects.exists()
        for text in model.objects.all():
            text.full_clean()


def test_a_twists_options_are_known_without_a_database():
    assert starter_twist_options("the-game", "expert") == {"deal": "publisher", "minimum": 3}
    assert starter_twist_options("the-game", "two-numbers-each") is None
    assert starter_twist_options("../ito", "expert") is None


def test_an_upgrade_adds_what_is_new_and_keeps_edits_and_deletions(upgrade):
    Twist.objects.filter(slug="expert").update(name="Edited")
    Twist.objects.filter(slug="on-fire").delete()
    upgrade["the-game"]["twists"]["expert"]["name"] = "Reworded upstream"
    upgrade["the-game"]["twists"]["whisper"] = NEW_TWIST
    migrate()
    migrate()
    names = [twist.name for twist in Guide.objects.get(slug="the-game").twists.all()]
    assert names == ["Publisher’s rules", "Edited", "Expert, smaller hands", "Whisper"]


def test_a_deleted_guide_stays_deleted_when_it_gains_a_twist(upgrade):
    Guide.objects.filter(slug="ito").delete()
    upgrade["ito"]["twists"]["whisper"] = NEW_TWIST
    migrate()
    assert [guide.slug for guide in Guide.objects.all()] == ["the-game"]


def test_an_editors_own_text_keeps_its_slug_against_new_starter_content(upgrade):
    theirs = other_game()
    Twist.objects.create(guide=Guide.objects.get(slug="ito"), slug="whisper", name="Mine")
    upgrade["ito"]["twists"]["whisper"] = NEW_TWIST
    upgrade[theirs.slug] = upgrade["the-game"]
    migrate()
    assert Twist.objects.get(slug="whisper").name == "Mine"
    assert Guide.objects.get(slug=theirs.slug).name == theirs.name
    assert not theirs.sections.exists()


def test_a_right_taken_from_the_editors_is_not_given_back(db):
    rights = Group.objects.get(name="Editors").permissions
    rights.remove(rights.get(codename="delete_guide"))
    migrate()
    assert rights.count() == 15
