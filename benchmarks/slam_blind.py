"""Whether Slam can be won without looking: the best loop of moves that a search finds, on fresh seeds.

It searches with the fixed serve too, to show that it finds such wins where there are some.
Run: python -m benchmarks.slam_blind
"""

from msgspec.structs import replace

from coverdisk.games.slam.content.ladder import rungs
from coverdisk.games.slam.options import Options, options_on, resolve
from rigs.slam.blind import Games, best_loop

FRESH = range(10**6, 10**6 + 400)

first = [rung.key for rung in rungs()].index("hasty-hana")
for options in (resolve(Options()), *map(options_on, rungs()[first:])):
    for varied in (False, True):
        played = replace(options, varied_serve=varied)
        loop = best_loop(played)
        print(
            f"{options.opponent.name:17}{'varied' if varied else 'fixed':8}"
            f"{Games(played, FRESH).win_rate(loop):6.1%}  each {loop.hold} ticks: {loop.moves.tolist()}",
            flush=True,
        )
