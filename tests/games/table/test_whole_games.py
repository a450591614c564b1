"""Several people, each in their own browser, from the lobby to the result."""

from playwright.sync_api import expect

from tests.support import table
from tests.support.table import button, prompt


def test_three_friends_win_ito_and_play_again(visitor):
    pages = table.deal(table.gather(visitor, "ito", ("Ada", "Bo", "Cy")))
    table.play_ito(pages)
    for page in pages:
        expect(prompt(page)).to_contain_text("A perfect row!")
        button(page, "I’m in").click()
    for page in pages:
        expect(prompt(page)).to_contain_text("Choose a category")


def test_two_friends_play_the_game_to_its_end(visitor):
    pages = table.deal(table.gather(visitor, "the-game"))
    table.play_the_game(pages)
    for page in pages:
        expect(prompt(page)).to_contain_text("cards left")
