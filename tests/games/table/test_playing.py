"""The tables themselves: moves, rulings and the reveal."""

import re

from playwright.sync_api import expect

from tests.games.table.moments import MY_CARDS, Line, first_move_by, log, my_cards, stack, wake
from tests.support import players, table
from tests.support.table import button, prompt


def test_the_piles_say_where_the_picked_card_fits_without_colour(dealt, phone_of):
    ada, _ = dealt("the-game")
    stack(ada, [[37, 70], [40, 50]], piles=(47, 30, 35, 60))
    page = phone_of(ada)
    button(page, "37, steps a pile back").click()
    expect(page.locator(".direction")).to_have_text(["A Up", "B Up", "C Down", "D Down"])
    expect(page.locator(".fit")).to_have_text(["Back", "+7", "−23"])
    button(page, "35 on falling pile C. Your card does not fit.").click()
    expect(page.get_by_role("alert")).to_contain_text("it takes a card below 35")
    assert table.hand(page) == [37, 70]


def test_a_turn_counts_down_and_taking_back_restores_a_mark(dealt, phone_of):
    ada, bo = dealt("the-game")
    stack(ada, [[10, 20, 30], [40, 50]])
    mine, theirs = phone_of(ada), phone_of(bo)
    expect(mine).to_have_title(re.compile("^Your turn"))
    expect(theirs).to_have_title("The Game · Cooprules")
    button(theirs, "Mark climbing pile A").click()
    button(theirs, "Leave this for me").click()
    expect(mine.locator(".mark")).to_contain_text("Bo Leave this for me")

    table.play(mine, 10, 0)
    expect(prompt(mine)).to_contain_text("Play 1 more card.")
    expect(mine.locator(".mark")).to_have_count(0)
    button(mine, "Take back").click()
    expect(log(theirs)).to_contain_text("Ada took back 10")
    expect(mine.locator(".mark")).to_have_count(1)
    table.take_turn(mine)
    expect(theirs).to_have_title(re.compile("^Your turn"))


def test_ending_a_turn_into_a_fire_asks_first(dealt, phone_of):
    ada, _ = dealt("the-game", twists=["on-fire"])
    stack(ada, [[10, 12, 30], [40, 50]], piles=(1, 22, 100, 100))
    page = phone_of(ada)
    expect(prompt(page)).to_contain_text("Cover the burning 22")
    table.play(page, 10, 0)
    table.play(page, 12, 0)
    button(page, "End turn").click()
    button(page, "Keep playing").click()
    assert ada.game["outcome"] is None
    button(page, "End turn").click()
    button(page, "End my turn").click()
    expect(prompt(page)).to_contain_text("A fire was left burning.")


def test_a_clue_with_a_numeral_is_held_back_until_its_author_insists(dealt, phone_of):
    ada, bo = dealt("ito")
    page = phone_of(ada)
    table.give_clue(page, "A", "Formula 1")
    button(page, "Reword it").click()
    expect(page.get_by_label("Your clue")).to_be_focused()
    expect(page.get_by_label("Your clue")).to_have_value("Formula 1")
    assert bo.game["cards"][0]["clue"] is None
    page.keyboard.press("Enter")
    button(page, "Send it anyway").click()
    expect(log(page)).to_contain_text("Formula 1")


def test_a_typed_category_is_offered_and_the_host_settles_on_it(site, phone_of):
    ada, bo = players.gather(site, "ito")
    ada.do("start")
    host, page = phone_of(ada), phone_of(bo)
    button(page, "Write your own").click()
    for label, text in (("Subject", "Our teachers"), ("low end", "Calm"), ("high end", "Loud")):
        page.get_by_role("dialog").get_by_label(label).fill(text)
    button(page, "Offer it").click()
    button(host, re.compile("Our teachers")).click()
    button(host, "Settle on this one").click()
    expect(page.locator(".row .end")).to_contain_text(["Calm", "Loud"])


def test_everyday_objects_reversed_starts_with_clues_and_swapped_ends(site, phone_of):
    ada, _ = players.gather(site, "ito", ["everyday-objects", "reverse-the-scale"])
    ada.do("start")
    page = phone_of(ada)
    expect(page.locator(".subject")).to_have_text("Everyday objects")
    expect(page.locator(".row .end")).to_contain_text(["Easy to carry", "Awkward to carry"])


def test_an_exposed_number_deals_again_after_a_question_and_names_who_said_so(dealt, phone_of):
    ada, bo = dealt("ito")
    first_move_by(ada)
    page = phone_of(bo)
    button(page, "A number was exposed").click()
    button(page, "Deal new numbers").click()
    expect(page.locator(".flash")).to_contain_text("Bo said that a number was exposed.")
    assert table.row(page) == []


def test_two_moves_at_once_both_apply_and_agreeing_to_the_old_row_is_refused(dealt, phone_of):
    ada, bo, cy = everyone = dealt("ito", ("Ada", "Bo", "Cy"))
    for person in everyone:
        first_move_by(person)
    line = Line()
    slow, quick = phone_of(ada, before=line.attach), phone_of(bo)
    assert table.row(slow) == ["C", "B", "A"]

    line.cut()
    button(slow, re.compile("^Move card A")).click()
    button(slow, "Put card A next to zero").click()
    table.put(quick, "C", "A")
    line.mend()
    wake(slow)
    table.caught_up(slow, quick)
    assert table.row(slow) == table.row(quick) == ["A", "B", "C"]

    line.cut()
    cy.do("place", card="C", after=None)
    button(slow, "Agree with this order").click()
    line.mend()
    wake(slow)
    expect(slow.get_by_role("alert")).to_contain_text("The row has just changed")


def test_the_result_waits_for_the_last_card_by_the_servers_clock(dealt, phone_of):
    ada, bo, _ = everyone = dealt("ito", ("Ada", "Bo", "Cy"))
    line = Line()
    page = phone_of(ada, before=lambda page: (line.attach(page), page.clock.install(time=1e9)))
    page.clock.pause_at(1e9 + 60)
    wake(page)
    since_the_end = 0

    def at_that_moment(message):
        ended = (message.get("game") or {}).get("ended_at")
        return {**message, "now": ended + since_the_end} if ended else message

    def held_back():
        table.stage(page, "revealing")
        expect(page.get_by_text(re.compile("Oh no|out of place|Another game"))).to_have_count(0)

    line.edit = at_that_moment
    players.finish_ito(everyone, win=False)
    bo.do("chat", text="Oh no")
    since_the_end = 3.5
    page.reload()
    expect(page.locator(".turned")).to_have_count(2)
    expect(page.get_by_text("Lower than the card before")).to_have_count(1)
    held_back()

    page.clock.resume()
    expect(prompt(page)).to_contain_text("2 cards out of place")
    expect(page.locator(".chat")).to_contain_text("Oh no")
    expect(button(page, "I’m in")).to_be_visible()
    numbers = [int(text) for text in page.locator(".true-order .number").all_inner_texts()]
    assert numbers == sorted(card["number"] for card in ada.game["cards"])


def test_hidden_cards_show_only_while_the_peek_is_held(dealt, phone_of, game):
    ada, _ = dealt(game)
    first_move_by(ada)
    page = phone_of(ada)
    cards = my_cards(page)
    button(page, "Hide my cards").click()
    blank = [""] * len(cards)
    expect(page.locator(MY_CARDS)).to_have_text(blank)
    expect(page.get_by_text(re.compile(r"your \d"))).to_have_count(0)

    button(page, "Hold to peek").hover()
    page.mouse.down()
    expect(page.locator(MY_CARDS)).to_have_text(cards)
    page.mouse.up()
    expect(page.locator(MY_CARDS)).to_have_text(blank)
    page.reload()
    expect(page.locator(MY_CARDS)).to_have_text(blank)


def test_a_turn_chimes_if_asked_and_a_game_keeps_the_screen_awake(dealt, phone_of):
    ada, bo = dealt("the-game")
    bo.do("go_first")
    spies = """
        window.tones = window.locks = 0;
        OscillatorNode.prototype.start = () => tones++;
        OscillatorNode.prototype.stop = () => {};
        navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
    """
    page = phone_of(ada, before=lambda page: page.add_init_script(spies))
    page.wait_for_function("() => locks === 1")
    button(page, "Menu").click()
    page.get_by_label("Play a sound on my turn").check()
    sample = page.evaluate("tones")
    ada.do("go_first")
    page.wait_for_function("sample => tones > sample", arg=sample)
    ada.do("abandon")
    page.wait_for_function("() => locks === 0")


def test_placing_a_card_gives_the_clue_that_was_typed_for_it(dealt, phone_of):
    ada, bo = dealt("ito")
    page = phone_of(ada)
    page.get_by_label("Your clue for card A").fill("A slow tortoise")
    table.put(page, "A", None)
    assert (bo.game["row"], bo.game["cards"][0]["clue"]) == (["A"], "A slow tortoise")


def test_marks_from_the_whole_table_on_one_pile_shift_no_card(dealt, phone_of):
    ada, *others = dealt("the-game", ("Ada", "Bo", "Cy", "Dee", "Eli"))
    page = phone_of(ada)
    top = "hand => hand.getBoundingClientRect().top"
    before = page.locator(".hand").evaluate(top)
    for person, kind in zip(others, ("mine", "small", "small", "mine"), strict=True):
        person.do("mark", pile=0, kind=kind)
        expect(page.locator(".marks").first).to_contain_text(person.name)
        assert page.locator(".hand").evaluate(top) == before
