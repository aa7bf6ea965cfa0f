"""Small worlds, set up by hand."""

import tomllib

from coverdisk.core.options import convert
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.shelf import SCENARIOS
from coverdisk.games.ecology.game import Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules.world import World

CLASSIC = SCENARIOS.load("classic")
STILL_DOTS = {"dot.lifespan": 0, "dot.confined": False}


def empty(changes=None, seed=1, scenario=CLASSIC):
    return World(scenario.changed(changes or {}), seed)


def put(world, name, x=160, y=100, **fields):
    """Place a founder, and return its id. `fields` are those of the creature or of its own genome."""
    world.place(world.scenario.kind(name), (x, y))
    creature = world.creatures[-1]
    for field, value in fields.items():
        (creature if field in creature.dtype.names else world.genomes[creature.genome])[field] = value
    return int(creature.id)


def all_of(world, name):
    return world.creatures[world.creatures["kind"] == world.scenario.kind(name)]


def genes_of(world, name):
    return world.genomes[all_of(world, name)["genome"]]


def ticks_lived(world, identity, most=2000):
    while world.find(identity) is not None and world.tick < most:
        world.advance(1)
    return world.tick


def written(text):
    """A scenario from the text of its file."""
    return convert(tomllib.loads(text), Scenario)


def started(scenario, changes=None, seed=1):
    return Run(Options(scenario.changed(changes or {})), seed)
