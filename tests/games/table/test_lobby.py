"""Setting up a game."""

import re

from playwright.sync_api import expect

from content.moderation.models import Entry
from tests.games.table.moments import people
from tests.support import players, table
from tests.support.table import button, prompt


def test_a_code_read_aloud_leads_to_a_seat_and_localhost_says_its_link_will_not_travel(visitor):
    ada, bo = visitor(), visitor()
    code = table.host(ada)
    expect(ada.get_by_text("works only on this computer")).to_contain_text("make run LAN=1")
    assert ada.get_by_alt_text("QR code").evaluate("image => image.decode().then(() => true)")
    spoken = ada.locator(".join-code .code").inner_text()
    assert spoken == f"{code[:4]} {code[4:]}"

    bo.goto("/join/")
    bo.get_by_label("Room code").fill(spoken.lower())
    bo.keyboard.press("Enter")
    expect(bo.get_by_label("Your name")).to_be_focused()
    bo.keyboard.type("Bo\n")
    expect(prompt(bo)).to_contain_text("Waiting for Ada to deal")


def test_twists_show_their_origin_and_the_lobby_says_how_hard_they_are(site, phone_of):
    ada, bo = players.gather(site, "the-game")
    host, page = phone_of(ada), phone_of(bo)
    expect(page.locator(".setup")).to_contain_text("more generous than the rulebook")
    host.get_by_role("checkbox", name=re.compile("^Publisher’s rules")).check()
    host.get_by_role("checkbox", name=re.compile("^On Fire")).check()
    expect(page.locator(".twists .origin")).to_have_text(["Published", "Published, adapted"])
    button(host, "Add a bot").click()
    expect(people(page)).to_contain_text(re.compile(r"Abacus\s*bot"))
    expect(page.locator(".difficulty")).to_contain_text(re.compile(r"3 bots wins \d+%"))


def test_choosing_a_list_changes_how_many_categories_remain(site, phone_of):
    ada, bo = players.gather(site, "ito")
    host, page = phone_of(ada), phone_of(bo)
    lists = ada.http.get(f"/api/rooms/{ada.code}/categories").json()["lists"]
    spoken = next(each for each in lists if each["count"])
    silent = next(each for each in lists if not each["count"])
    button(host, "Choose categories").click()
    host.get_by_label(silent["name"]).check()
    expect(page.locator(".categories")).to_contain_text("0 categories are left")
    host.get_by_label(spoken["name"]).check()
    expect(page.locator(".categories")).to_contain_text(f"{spoken['count']} categories to draw")
    expect(page.locator(".categories")).to_contain_text(spoken["name"])


def test_a_line_of_chat_is_reported_from_the_table(site, phone_of):
    ada, bo = players.gather(site, "ito")
    bo.do("chat", text="Something rude")
    page = phone_of(ada)
    button(page, "Report something").click()
    page.get_by_label("Something rude").check()
    button(page, "Send the report").click()
    expect(page.get_by_text("A moderator will look at it.")).to_be_visible()
    assert Entry.objects.get().evidence == "Something rude"


def test_a_crowd_takes_the_seats_in_turn_while_the_host_only_watches(site, phone_of):
    names = ["Ada", *(f"Pupil {letter}" for letter in "ABCDEFGHIJKL")]
    ada, *pupils = players.gather(site, "the-game", names=names, sockets=True)
    host, last = phone_of(ada), phone_of(pupils[-1])
    host.get_by_label("Host without playing").check()
    expect(host.locator(".crowd")).to_contain_text("The table seats 5, so 7 people are waiting")
    expect(last.locator(".crowd")).to_contain_text("You watch until")

    ids = [pupil.id for pupil in pupils]
    for group in (ids[:5], ids[5:10], ids[10:] + ids[:3]):
        table.deal([host])
        assert ada.game["players"] == group
        ada.do("abandon")
        button(host, "Swap them in").click()
        table.stage(host, "lobby")


def test_changing_the_game_leads_straight_to_the_choice_of_games(dealt, phone_of):
    ada, _ = dealt("ito")
    ada.do("abandon")
    page = phone_of(ada)
    button(page, "Change game or twists").click()
    expect(page.get_by_role("radio", name="The Game")).to_be_in_viewport()


def test_swapping_does_not_seat_someone_who_is_sitting_out(site, phone_of):
    names = ["Ada", *(f"Pupil {letter}" for letter in "ABCDEF")]
    ada, tired, *rest = players.gather(site, "the-game", names=names, sockets=True)
    host = phone_of(ada)
    table.deal([host])
    ada.do("abandon")
    tired.do("sit_out")
    expect(host.locator(".rematch")).not_to_contain_text("Pupil A")
    expect(host.locator(".rematch")).to_contain_text("Waiting for")
    button(host, "Swap them in").click()
    table.stage(host, "lobby")
    assert ada.view()["lobby"]["players"] == [each.id for each in (*rest[3:], ada, *rest[:2])]
