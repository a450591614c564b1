"""Processor time for a bot's turn and for a review, beside the rules' own time for a turn."""

from statistics import mean, quantiles
from time import process_time

from games.bots import next_move, plan_turn, review
from games.bots.commands import applied
from games.bots.selfplay import deals
from games.rules.the_game import Options
from games.rules.the_game.moves import GoFirst
from games.rules.the_game.record import record

GAMES = 50
TABLES = {
    "Publisher’s rules, solo": (Options(deal="publisher"), 1),
    "Publisher’s rules, 3 players": (Options(deal="publisher"), 3),
    "Standard deal, 2 players": (Options(), 2),
    "Standard deal, 5 players": (Options(), 5),
    "13 cards, minimum 5, On Fire, 2 players": (Options(minimum=5, hand_change=3, on_fire=True), 2),
}


def measure(options: Options, players: int) -> list[float]:
    turns, reviews, rules = [], [], 0.0
    for state in deals(options, players, GAMES, seed=1):
        state, thinking = applied(state, state.players[0], GoFirst(id="first")), 0.0
        while True:
            start = process_time()
            if not (move := next_move(state, state.players)):
                break
            thought = process_time()
            before, state = state, applied(state, *move)
            rules += process_time() - thought
            thinking += thought - start
            if state.turns_taken > before.turns_taken:
                turns.append(thinking)
                thinking = 0.0
        plan_turn.cache_clear()
        start = process_time()
        review(record(state))
        reviews.append(process_time() - start)
    seconds = mean(turns), quantiles(turns, n=100)[-1], max(turns), max(reviews)
    return [*(1000 * each for each in seconds), sum(turns) / rules]


def main() -> None:
    print("| table | mean turn, ms | 99th percentile | slowest | slowest review | bots ÷ rules |")
    for name, table in TABLES.items():
        print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in measure(*table))} |")


if __name__ == "__main__":
    main()
