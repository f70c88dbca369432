"""How long a game of Word Race lasts, worked out exactly from the chance of an answer."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fabgen.rules.games.word_race import WordRace

#: A race that is likely to outlast so many rounds is not followed further.
MOST_ROUNDS = 400


def turns_within(game: "WordRace", share: float = 0.5) -> int | None:
    """The number of turns by which this share of games has ended, or None if it is too many.

    Runners never meet, so one runner's chance of still running gives that of all.
    """
    ways = [_one_turn(game, step) for step in range(game.goal)]
    standing, before = [1.0] + [0.0] * game.goal, 1.0
    for done in range(MOST_ROUNDS):
        following = [0.0] * len(standing)
        for chance, onward in zip(standing, ways, strict=False):
            for step, odds in onward:
                following[step] += chance * odds
        standing, after = following, sum(following[:-1])
        for moved in range(1, game.players + 1):
            if after**moved * before ** (game.players - moved) <= 1 - share:
                return done * game.players + moved
        before = after
    return None


def _one_turn(game: "WordRace", start: int) -> list[tuple[int, float]]:
    """Each step that a turn from ``start`` can end on, with its probability."""
    last = game.goal if game.options.answers == "many" else start + 1
    ends, going = [], 1.0
    for step in range(start, last):
        odds = game.odds(step + 1, step - start)
        ends.append((step if step > start else game.fallen_back(step), going * (1 - odds)))
        going *= odds
    return [*ends, (last, going)]
