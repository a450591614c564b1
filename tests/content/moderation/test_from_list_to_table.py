"""A player, a moderator and a table, each in a browser of their own."""

import re

from playwright.sync_api import expect

from tests.content.categories.making import account, moderator, sign_in
from tests.support import table
from tests.support.table import button


def open_queue(visitor):
    page = sign_in(visitor(), moderator())
    page.goto("/admin/")
    page.get_by_role("link", name="1 entry is waiting in the queue").click()
    return page


def choose_categories(host):
    button(host, "Choose categories").click()
    expect(host.get_by_role("checkbox", name=re.compile("^Everyday life"))).to_be_visible()
    return host.get_by_role("dialog")


def test_a_list_is_submitted_reviewed_approved_and_drawn_in_a_stranger_s_room(visitor):
    author = sign_in(visitor(), account())
    author.goto("/lists/mine/")
    author.get_by_label("Name").fill("Sea life")
    button(author, "Create the list").click()
    author.get_by_label("Subject").fill("Hats for a walrus")
    author.get_by_label("Low end").fill("Drab")
    author.get_by_label("High end").fill("Dashing")
    button(author, "Add the category").click()
    author.get_by_role("link", name="Import").click()
    file = b"Subject;Low;High\r\nSongs for a whale;Dreary;Rousing\r\n"
    author.get_by_label("Choose a file").set_input_files(
        {"name": "sea.csv", "mimeType": "text/csv", "buffer": file}
    )
    button(author, "Preview").click()
    button(author, "Import 1 category").click()
    button(author, "Submit for publication").click()
    expect(author.get_by_text("It is waiting for a moderator.")).to_be_visible()

    pages = host, guest = table.gather(visitor, "ito", names=("Cy", "Di"))
    expect(choose_categories(host)).not_to_contain_text("Sea life")
    button(host, "Done").click()

    queue = open_queue(visitor)
    expect(queue.get_by_role("article")).to_contain_text("Songs for a whale")
    button(queue, "Approve").click()
    expect(queue.get_by_text("Nothing is waiting")).to_be_visible()
    author.reload()
    expect(author.get_by_text("Anyone can find and use it.")).to_be_visible()

    picker = choose_categories(host)
    picker.get_by_role("checkbox", name=re.compile("^Sea life")).click()
    expect(picker).to_contain_text("2 categories to draw from")
    button(host, "Done").click()
    table.deal(pages)
    for subject in ("Hats for a walrus", "Songs for a whale"):
        expect(guest.locator("button.offer").filter(has_text=subject)).to_be_visible()


def test_a_reported_clue_goes_from_the_live_table_and_from_history(visitor):
    pages = ada, bo = table.deal(table.gather(visitor, "ito"))
    [his] = table.secrets(bo)
    table.play_ito(pages, clues=lambda card: "Vile words" if card == his else "Kind words")
    history = ada.context.new_page()
    history.goto("/history/")
    history.get_by_role("main").get_by_role("heading", level=2).get_by_role("link").click()
    for page in (ada, bo, history):
        expect(page.get_by_role("main")).to_contain_text("Vile words")

    button(ada, "Report something").click()
    ada.get_by_role("radio", name=re.compile("Vile words")).check()
    ada.get_by_label("What is wrong with it?").fill("It is cruel")
    button(ada, "Send the report").click()
    expect(ada.get_by_text("A moderator will look at it.")).to_be_visible()
    ada.keyboard.press("Escape")

    queue = open_queue(visitor)
    expect(queue.get_by_role("article")).to_contain_text("It is cruel")
    button(queue, "Hide the text").click()
    queue.get_by_role("link", name="Decided").click()
    expect(queue.get_by_role("article")).to_contain_text("Vile words")

    history.reload()
    for page in (ada, bo, history):
        expect(page.locator("body")).not_to_contain_text("Vile words")
        expect(page.get_by_role("main")).to_contain_text("Kind words")
