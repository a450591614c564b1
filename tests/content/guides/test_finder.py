import pytest

from content.guides.finder import find
from tests.content.guides.editors import other_game

pytestmark = pytest.mark.django_db


def names(texts):
    return [text.name for text in texts]


@pytest.mark.parametrize(
    ("asked", "games"),
    [
        ({}, ["Ito", "The Game"]),
        ({"players": 1}, ["The Game"]),
        ({"players": 5}, ["Ito", "The Game"]),
        ({"players": 6}, ["Ito"]),
        ({"players": 11}, []),
        ({"minutes": 10}, ["Ito"]),
        ({"minutes": 20, "players": 2}, ["Ito", "The Game"]),
        ({"q": "ITO"}, ["Ito"]),
        ({"q": "benndorf"}, ["The Game"]),
        ({"q": "benndorf", "players": 8}, []),
        ({"q": "%"}, []),
    ],
)
def test_games_are_found_by_players_time_and_words(asked, games):
    assert names(find(**asked).guides) == games


def test_only_the_twists_of_games_that_fit_are_offered():
    assert {twist.guide.slug for twist in find(players=8).twists} == {"ito"}


def test_the_home_page_says_when_it_leaves_twists_out(client, monkeypatch):
    assert "There are more" not in client.get("/").text
    monkeypatch.setattr("content.guides.finder.MOST_TWISTS", 8)
    assert "There are more" in client.get("/").text
    assert "On Fire" not in client.get("/").text
    assert "On Fire" in client.get("/?q=fire").text


def test_a_search_leads_with_the_passage_named_for_it(client):
    assert find(q="step backward").passages[0].name == "The backward step"
    page = client.get("/", {"q": "backward step"}).text
    assert 'href="/games/the-game/#backward-step"' in page
    assert "You may play a card the wrong way if" in page


@pytest.mark.parametrize("typed", ["publisher's rules", "Publisher’s", "publishers"])
def test_any_apostrophe_finds_a_twist(typed):
    assert find(q=typed).twists[0].slug == "publishers-rules"


@pytest.mark.parametrize("typed", ["ÉCLAIR", "eclair", "ゲーム", "БАШНЯ"])
def test_search_ignores_case_and_accents_in_any_script(typed):
    other_game(name="Éclair", summary="協力ゲームです, башня")
    assert names(find(q=typed).guides) == ["Éclair"]


@pytest.mark.parametrize(
    "bad",
    [{"players": "many"}, {"players": "9" * 30}, {"minutes": -1}, {"q": "\0"}, {"q": "a" * 999}],
)
def test_a_bad_search_says_what_is_wrong_and_still_lists_the_games(client, bad):
    page = client.get("/", bad)
    assert page.status_code == 200
    assert "There is a problem" in page.text
    assert names(page.context["found"].guides) == ["Ito", "The Game"]
