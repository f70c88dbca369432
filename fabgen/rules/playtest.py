"""Running a playtest. Each game has its own seed, so it matters not where or when it is played."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from random import Random

from fabgen import progress
from fabgen.executor import Executor
from fabgen.rules.budget import Budget, Spent
from fabgen.rules.census import first_frozen
from fabgen.rules.engine import AnyGame
from fabgen.rules.players import PLAYERS, Player, Searcher, player_named
from fabgen.rules.playtest_result import Duel, Playtest, Sample
from fabgen.rules.record import FROZEN_NODES, play_out, review, teams

#: A playtest that is not told how many games to play fits them into so many nodes.
USUAL_NODES = 2_500_000
#: About a second's work.
QUICK_NODES = 130_000
_FEWEST_GAMES, _MOST_GAMES = 20, 1000
_FEWEST_DUELS, _MOST_DUELS = 10, 200
_FEWEST_QUICK, _MOST_QUICK = 3, 300
_BATCHES = 64
#: How many times the nodes a quick playtest may take when the first try gave too few games.
_SECOND_TRY = 4
#: Enough to see a reply or two on most boards, and cheap enough to play many games.
_DUELLING = PLAYERS | {"search": Searcher(1500)}


@dataclass(frozen=True)
class _Series:
    """Games between the same players. A ``challenger`` takes each side in turn."""

    game: AnyGame
    seed: str
    player: Player
    challenger: Player | None = None

    def play(self, number: int, budget: Budget) -> Sample:
        game, before = self.game, budget.used
        sides = teams(game)
        side = sides[number % len(sides)]
        seats = [
            self.challenger if self.challenger and seat in side else self.player
            for seat in range(game.players)
        ]
        record = play_out(game, seats, Random(f"{self.seed}/{number}"), budget)
        notes = review(game, record.moves, budget)
        frozen = record.moves if record.frozen else None
        return Sample(record.outcome, notes, frozen, side, budget.used - before + 1)

    def within(self, budget: Budget, most: int) -> list[Sample]:
        samples = []
        with suppress(Spent):
            for number in range(most):
                samples.append(self.play(number, budget))
        return samples

    def run(
        self, games: int | None, nodes: float, bounds: tuple[int, int], executor: Executor
    ) -> list[Sample]:
        """Unless told how many, the fewest games show how many more the nodes pay for."""
        samples = [self.play(0, Budget())]
        if games is None:
            samples = self._extended(samples, bounds[0], executor)
            each = sum(sample.nodes for sample in samples) / len(samples)
            games = min(int(_budget(self.game, nodes).nodes / each), bounds[1])
        return self._extended(samples, games, executor)

    def _extended(self, played: list[Sample], games: int, executor: Executor) -> list[Sample]:
        samples = list(played)
        if self.challenger:
            games += -games % len(teams(self.game))
        if (games - len(played)) * played[0].nodes < _budget(self.game, QUICK_NODES).nodes:
            executor = replace(executor, workers=1)
        size = max(1, -(-games // _BATCHES))
        firsts = range(len(played), games, size)
        batches = (range(first, min(first + size, games)) for first in firsts)
        with closing(executor.map(partial(_play_batch, self), batches)) as results:
            for batch in results:
                samples += batch
                doing = "comparing players" if self.challenger else "playing"
                progress.report(doing, len(samples), games)
        return samples


def _budget(game: AnyGame, nodes: float) -> Budget:
    return Budget.sized(game, nodes / game.node_cost)


def _play_batch(series: _Series, numbers: Sequence[int]) -> list[Sample]:
    return [series.play(number, Budget()) for number in numbers]


def run_playtest(
    game: AnyGame,
    games: int | None = None,
    player: str | None = None,
    seed: int = 0,
    duels: int | None = None,
    executor: Executor | None = None,
    nodes: int = USUAL_NODES,
) -> Playtest:
    executor = executor or Executor()
    name = player.lower() if player else _affordable_player(game, seed, nodes)
    series = _Series(game, f"{seed}", player_named(name))
    samples = series.run(games, nodes / 2, (_FEWEST_GAMES, _MOST_GAMES), executor)
    fought = () if duels == 0 else tuple(_duels(series, duels, nodes / 4, executor))
    return _summed_up(game, name, seed, samples, fought)


def _affordable_player(game: AnyGame, seed: int, nodes: float) -> str:
    """Greedy, unless that is too slow and random players also bring the game to a win."""
    share = nodes / _FEWEST_GAMES
    if _Series(game, f"{seed}", PLAYERS["greedy"]).within(Budget.sized(game, share), 1):
        return "greedy"
    trials = _Series(game, f"{seed}", PLAYERS["random"]).within(Budget.sized(game, share), 5)
    wins = sum(bool(trial.outcome and trial.outcome.winners) for trial in trials)
    return "random" if 2 * wins >= len(trials) else "greedy"


def _duels(series: _Series, games: int | None, nodes: float, executor: Executor) -> Iterator[Duel]:
    for weaker, stronger in pairwise(_DUELLING):
        duel = _Series(
            series.game, f"{series.seed}/{stronger}", _DUELLING[weaker], _DUELLING[stronger]
        )
        samples = duel.run(games, nodes, (_FEWEST_DUELS, _MOST_DUELS), executor)
        yield Duel.of(series.game, stronger, weaker, samples)


def quick_playtest(game: AnyGame, nodes: int = QUICK_NODES) -> Playtest | None:
    """As many games as the nodes allow, in this process. None if they allow too few."""
    name = _affordable_player(game, 0, 2 * nodes)
    samples = _Series(game, "0", PLAYERS[name]).within(Budget.sized(game, nodes), _MOST_QUICK)
    if len(samples) < _FEWEST_QUICK:
        # Where random games drag on, greedy ones may be short enough.
        name, more = "greedy", _budget(game, _SECOND_TRY * nodes)
        samples = _Series(game, "0", PLAYERS[name]).within(more, _FEWEST_GAMES)
    return _summed_up(game, name, 0, samples, ()) if len(samples) >= _FEWEST_QUICK else None


def _summed_up(
    game: AnyGame, player: str, seed: int, samples: list[Sample], duels: tuple[Duel, ...]
) -> Playtest:
    frozen = next((sample.frozen for sample in samples if sample.frozen is not None), None)
    if frozen is not None:
        frozen = first_frozen(game, frozen, FROZEN_NODES)
    return Playtest.of(game, player, seed, samples, duels, frozen)
