"""Playing at the table in a real browser, as a person would."""

import re

from playwright.sync_api import expect


def stage(page, name):
    """Waits for the lobby, or for a game that is playing, revealing or over."""
    expect(page.locator(".room")).to_have_attribute("data-stage", name, timeout=40_000)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def prompt(page):
    return page.locator("#prompt")


def host(page, name="Ada", game="ito", twists=(), site=""):
    """Opens a room and gives its code."""
    page.goto(f"{site}/host/?game={game}" + "".join(f"&twist={slug}" for slug in twists))
    page.get_by_label("Your name").fill(name)
    button(page, "Open the room").click()
    stage(page, "lobby")
    return code_of(page)


def code_of(page):
    return re.search(r"/r/(\w+)/", page.url)[1]


def join(page, code, name, site=""):
    page.goto(f"{site}/r/{code}/")
    page.get_by_label("Your name").fill(name)
    button(page, "Take a seat").click()
    expect(page.locator(".room")).to_be_visible()
    return page


def gather(visitor, game, names=("Ada", "Bo"), twists=(), site="", **options):
    """A lobby with these people in it, each on their own phone. The first is the host."""
    pages = [visitor(**options) for _ in names]
    code = host(pages[0], names[0], game, twists, site)
    for page, name in zip(pages[1:], names[1:], strict=True):
        join(page, code, name, site)
    caught_up(*pages)
    return pages


def caught_up(*pages):
    """Waits until every command is answered and every screen shows the same moment."""
    newest = 0
    for page in pages:
        seq = page.locator('.room[data-pending="0"]').get_attribute("data-seq")
        newest = max(newest, int(seq))
    for page in pages:
        shown = int(page.locator(".room").get_attribute("data-seq"))
        older = "".join(f':not([data-seq="{seq}"])' for seq in range(shown, newest))
        page.locator(f".room{older}").wait_for()


def deal(pages):
    button(pages[0], "Deal the cards").click()
    for page in pages:
        stage(page, "playing")
    caught_up(*pages)
    return pages


def say(page, text):
    page.get_by_label("Say something").fill(text)
    button(page, "Send").click()


# The Game


def hand(page):
    return [int(card) for card in page.locator(".hand .card").all_inner_texts()]


def piles(page):
    return [int(top) for top in page.locator(".pile .card").all_inner_texts()]


def hand_card(page, card):
    return page.locator(".hand button").filter(has_text=re.compile(rf"^{card}$"))


def click(control):
    control.click()


def play(page, card, pile, press=click):
    press(hand_card(page, card))
    press(page.locator(f'[data-pile="{pile}"]'))
    caught_up(page)


def fitting(page):
    """Every legal play as (jump, card, pile), closest first."""
    tops = piles(page)
    jumps = (
        (card - top if pile < 2 else top - card, card, pile)
        for card in hand(page)
        for pile, top in enumerate(tops)
    )
    return sorted(each for each in jumps if each[0] > 0 or each[0] == -10)


def running(page):
    return page.locator(".room").get_attribute("data-stage") == "playing"


def take_turn(page, well=True, press=click):
    """Plays the minimum and ends the turn. Playing badly loses within a few turns."""
    expect(prompt(page)).to_contain_text(re.compile("Your turn|You are stuck"))
    while running(page):
        if button(page, "Accept the loss").count():
            press(button(page, "Accept the loss"))
            press(button(page.get_by_role("alertdialog"), "Accept the loss"))
            return stage(page, "over")
        if button(page, "End turn").get_attribute("aria-disabled") == "false":
            press(button(page, "End turn"))
            return caught_up(page)
        play(page, *fitting(page)[0 if well else -1][1:], press)
    return None


def play_the_game(pages, well=False, press=click):
    """Plays a dealt game to its end. Bots may hold other seats."""
    first = pages[0]
    if "Who goes first?" in prompt(first).inner_text():
        press(button(first, "I’ll go first"))
    while True:
        caught_up(*pages)
        if len(pages) == 1:
            expect(first.locator(".prompt.mine, .room.over")).to_be_visible(timeout=60_000)
        if not running(first):
            break
        for page in pages:
            if page.locator(".prompt.mine").count():
                take_turn(page, well, press)
                break
    for page in pages:
        stage(page, "over")


# Ito


def secrets(page):
    """This player's numbers, by card letter."""
    return {
        card.get_attribute("data-card"): int(card.locator(".number").inner_text())
        for card in page.locator(".secret").all()
    }


def row(page):
    cards = page.locator(".order > .row .placed").all()
    return [card.get_attribute("data-card") for card in cards]


def choose_category(pages, press=click):
    for page in pages:
        press(page.locator("button.offer").first)
    for page in pages:
        expect(page.locator(".ito.clues")).to_be_visible()


def give_clue(page, card, text):
    field = page.get_by_label(f"Your clue for card {card}", exact=True)
    field.fill(text)
    field.press("Enter")
    caught_up(page)


def put(page, card, after, press=click):
    """Places or moves a card, to just after another or (None) next to zero."""
    if not page.get_by_text(f"Where does card {card} go?").count():
        press(button(page, re.compile(f"^(Place it: card {card}$|Move card {card}:)")))
    where = f"after {after}:" if after else "next to zero"
    press(button(page, re.compile(f"^Put card {card} {where}")))
    caught_up(page)


def lay_row(pages, win=True, clues=None, press=click):
    """Every card gets a clue and a place: in rising order, or in falling order to lose."""
    cards = [(number, card, page) for page in pages for card, number in secrets(page).items()]
    after = None
    for _, card, page in sorted(cards, key=lambda each: each[0], reverse=not win):
        give_clue(page, card, clues(card) if clues else f"Something like {card}")
        expect(page.get_by_text(f"Where does card {card} go?")).to_be_visible()
        put(page, card, after, press)
        after = card
    caught_up(*pages)


def agree(pages, press=click):
    for page in pages:
        press(button(page, "Agree with this order"))
    caught_up(*pages)


def play_ito(pages, win=True, clues=None, press=click):
    """Plays a dealt game to the end of its reveal. `clues` gives the words for a card's letter."""
    if pages[0].locator(".ito.choosing").count():
        choose_category(pages, press)
    lay_row(pages, win, clues, press)
    agree(pages, press)
    for page in pages:
        stage(page, "over")
