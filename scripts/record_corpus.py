"""Record the replays in tests/replays, which every later version must still verify.

Run this for a new game or mode. Once a replay's format is released, never record over it.
"""

import random
from pathlib import Path

from coverdisk import catalogue
from coverdisk.core.options import convert
from coverdisk.core.replay import Replay
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.game import Action, Run
from coverdisk.games.ecology.options import Options
from coverdisk.store import replays

FOLDER = Path(__file__).parents[1] / "tests" / "replays"

# Short, because the tests also play them with compiling turned off.
CORPUS = {
    "sneesnoo": ("expert", 2000, {"seconds": 20}),
    "sneesnoo-mouse": (None, 1000, {"mouse": True}),
    "nibbler": ("expert", 1500, {}),
    "slam": ("expert", 2000, {}),
    "nibbler-journey": ("human", 1500, {"mode": "journey", "stage": "16"}),
    "nibbler-endless": ("expert", 1500, {"mode": "endless"}),
    "nibbler-set-pieces": (
        "human",
        1900,
        {"mode": "journey", "route": [{"name": "All", "goal": 4, "heron": True, "jams": 1, "falls": 1}]},
    ),
    "slam-wild": (None, 1200, {"table": "crossfire", "fly_off": True}),
    "slam-varied": ("human:skilled", 2500, {"table": "pinball", "opponent": "dozy-dora"}),
}


def record(name: str, bot: str | None, ticks: int, options: dict[str, object]) -> Replay:
    """With no bot, the first seat's inputs are drawn at random from their whole range."""
    game, dice = catalogue.game(name.partition("-")[0]), random.Random(name)
    match = game.new(convert(options, game.options), 1, [bot])
    for _ in range(ticks):
        match.step(
            None if bot else [dice.randint(span.low, span.high) for span in game.layout.spans.values()]
        )
    return Replay.of(match)


def tend(scenario: str, ticks: int) -> Replay:
    """A run of Ecology with each kind of intervention."""
    run = Run(Options(scenario), 1)
    run.advance(ticks)
    run.place("harry", (160, 100))
    run.place("purpler")
    run.edit({"blue.fear": 90})
    for action in (Action.REMOVE, Action.CULL, Action.KILL, Action.UNDO):
        run.step(action=action, which=2)
    run.advance(ticks)
    return Replay.of(run)


def settle() -> Replay:
    """A run of Ecology with land, genes, an event and each kind of deed."""
    changes = {"snail.start": 40, "snail.mate_like": "shade", "snail.litter": 2, "genes.bands.mutation": 0.1}
    plague = {"at": 5, "every": 7, "chance": 0.5, "hunt": {"species": "snail"}}
    run = Run(Options(SCENARIOS.load("islands").changed(changes | {"events.plague": plague})), 1)
    run.advance(20)
    run.do(
        edit={"ground.west.harm": 0.02},
        paint={"ground": "sea", "along": [[100, 100], [200, 300]]},
        place={"species": "snail", "count": 3, "genotype": {"bands": "plain/banded"}},
        introduce={"gene": "bands", "allele": "banded", "count": 5},
        cull={"species": "snail", "to": 45},
    )
    run.catch(int(run.world.living("snail")["id"][0]))
    run.branch(2)
    run.advance(20)
    return Replay.of(run)


if __name__ == "__main__":
    recorded = {name: record(name, *plan) for name, plan in CORPUS.items()}
    recorded |= {"ecology-classic": tend("classic", 40), "ecology-balanced": tend("balanced", 6)}
    recorded["ecology-islands"] = settle()
    for name, replay in recorded.items():
        if not (path := FOLDER / f"{name}.replay").exists():
            replays.save(path, replay)
            print(path.name)
