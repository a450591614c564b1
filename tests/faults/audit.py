"""Compares what a room's players were told with what the database holds."""

from collections import Counter, defaultdict


def audit(ledger, stored):
    """Each finding is a kind and a description."""
    yield from ledger.findings
    for check in (count_of_changes, words, games, history, last_views):
        yield from check(ledger, stored)


def count_of_changes(ledger, stored):
    """Each applied command advances the room by one, and nothing else here does."""
    applied, acknowledged = stored["seq"] - ledger.first_seq, len(ledger.acknowledged)
    if applied != acknowledged:
        kind = "lost" if applied < acknowledged else "extra"
        yield kind, f"{acknowledged} commands were acknowledged and {applied} applied"


def words(ledger, stored):
    told = Counter(sent.command["text"] for sent in ledger.acknowledged if "text" in sent.command)
    kept = Counter(text for _, kind, text in stored["phrases"] if kind in ("chat", "clue"))
    if missing := told - kept:
        yield "lost", f"acknowledged words are not stored: {list(missing)}"
    if extra := kept - told:
        yield "extra", f"refused or doubled words are stored: {list(extra)}"


def games(ledger, stored):
    """Finished games are read from history, and the running one from the room's state."""
    by_deal = defaultdict(list)
    # A player sends one command at a time, so what each had seen puts a turn's moves in order.
    for sent in sorted(ledger.acknowledged, key=lambda sent: sent.command["seen"]):
        by_deal[sent.deal].append(sent)
    records = [(game["number"], game["record"], []) for game in stored["history"]]
    if stored["running"]:
        records.append((*stored["running"], stored["laid"]))
    texts = {number: text for number, _, text in stored["phrases"]}
    for number, record, laid in records:
        if "turns" in record:
            told = cards_played(by_deal[number])
            kept = [play for turn in record["turns"] for play in turn["plays"]] + laid
        else:
            told = clues_given(by_deal[number])
            kept = {
                card["id"]: [texts[phrase] for phrase in card["wordings"][0]]
                for card in record["cards"]
                if card["wordings"][0]
            }
            agreed = [sent.row for sent in by_deal[number] if sent.command["type"] == "agree"]
            if number in ledger.outcomes and agreed[-1:] != [record["row"]]:
                yield "record", f"game {number} ended on a row that was not the one agreed"
        if told != kept:
            yield "record", f"game {number} was acknowledged as {told} and stored as {kept}"


def cards_played(moves):
    plays = []
    for command in (sent.command for sent in moves):
        if command["type"] == "play":
            plays.append([command["card"], command["pile"]])
        elif command["type"] == "take_back":
            del plays[-1:]
    return plays


def clues_given(moves):
    clues = {}
    for command in (sent.command for sent in moves if sent.command["type"] == "clue"):
        clues.setdefault(command["card"], []).append(command["text"])
    return clues


def history(ledger, stored):
    seats = len(ledger.players)
    told = sorted((number, outcome, seats) for number, outcome in ledger.outcomes.items())
    kept = sorted((game["number"], game["outcome"], game["seats"]) for game in stored["history"])
    if told != kept:
        yield "history", f"the players finished {told} and history has {kept}"
    if stored["tallied"] != [len(told)] * seats:
        yield "history", f"{len(told)} games were counted as {stored['tallied']}"


def last_views(ledger, stored):
    for player in ledger.players:
        if (player.view["seq"], player.view["game"]) != (stored["seq"], stored["games"][player.id]):
            yield "views", f"{player.id} is left with a table that is not the stored one"
