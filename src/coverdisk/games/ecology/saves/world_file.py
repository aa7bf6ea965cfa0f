"""Saved worlds. A `.world` file is a zip of `world.json` and one entry for each column of numbers.

A column is named after its field, and holds little-endian 64-bit integers or floats.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from coverdisk.core.chance import MAX_SEED
from coverdisk.core.errors import InputError, naming
from coverdisk.core.game import self_contained
from coverdisk.core.match import MAX_TICKS
from coverdisk.core.options import convert
from coverdisk.core.records import Records, blank
from coverdisk.core.replay import Replay, version_of
from coverdisk.games.ecology.content.scenario import Scenario
from coverdisk.games.ecology.content.species import INHERITED, MAX_CREATURES, trait_range
from coverdisk.games.ecology.game import GAME, Run
from coverdisk.games.ecology.options import Options
from coverdisk.games.ecology.rules import genetics, laws
from coverdisk.games.ecology.rules.history import MARKS, ROWS, Mark
from coverdisk.games.ecology.rules.state import AIMS, Creature, Genome
from coverdisk.games.ecology.rules.world import World
from coverdisk.games.ecology.rules.world_state import BOOKS, INBORN, LASTING, STORED_STATE
from coverdisk.store import files

VERSION: Final = 2
SUFFIX: Final = ".world"
MAX_HEADER_BYTES: Final = 32 * 2**20
_HEADER: Final = "world.json"
_HUGE: Final = 10**15
_SINCE_VERSION_2: Final = re.compile(r"/(extremes/\w+|later_deaths|shade|resistance|father|\w*genotype)$")
_DAMAGE: Final = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, OverflowError)


class DamageError(InputError):
    """The file is cut short or garbled, as opposed to missing or newer."""


class _Contents(msgspec.Struct, forbid_unknown_fields=True):
    scenario: dict[str, Any]
    creatures: Annotated[int, Meta(ge=0, le=MAX_CREATURES)]
    columns: Annotated[list[tuple[str, str]], Meta(max_length=40_000)]
    samples: Annotated[int, Meta(ge=0, le=ROWS)]
    marks: Annotated[list[Mark], Meta(max_length=MARKS)] = []


class _Header(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    replay: Replay | None
    """How it came about, unless it has outgrown a replay."""
    worlds: Annotated[list[_Contents], Meta(min_length=1, max_length=2)]
    """The living world, and then the one that undoing K would bring back."""
    luck: Annotated[int, Meta(ge=0, le=MAX_SEED)] | None = None
    """The seed of its last branch."""


def is_saved_world(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or zipfile.is_zipfile(path)


def save(path: Path, run: Run) -> None:
    files.write(path, pack(run))


def pack(run: Run) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        worlds = [_pack(archive, str(n), world) for n, world in enumerate((run.world, run.killed)) if world]
        replay = Replay.of(run) if run.ticks <= MAX_TICKS else None
        archive.writestr(_HEADER, _encoded(_Header(VERSION, run.seed, replay, worlds, run.luck)))
    return packed.getvalue()


def _encoded(header: _Header) -> bytes:
    """Without its replay, if that holds so many edits and strokes that the world would not open again."""
    text = msgspec.json.encode(header)
    with suppress(InputError):
        if len(text) <= MAX_HEADER_BYTES and version_of(text):
            return text
    return msgspec.json.encode(msgspec.structs.replace(header, replay=None))


def load(path: Path) -> Run:
    """A run that goes on exactly as if it had never stopped."""
    with naming(path), opened(path) as archive:
        return unpack(archive)


@contextmanager
def opened(file: Path | io.BytesIO) -> Iterator[zipfile.ZipFile]:
    """Whatever goes wrong in reading it is a `DamageError`."""
    try:
        with zipfile.ZipFile(file) as archive, self_contained():
            yield archive
    except InputError:
        raise
    except _DAMAGE as error:
        raise DamageError(f"not a saved world, or a damaged one ({error})") from None


def unpack(archive: zipfile.ZipFile) -> Run:
    text = entry(archive, _HEADER, MAX_HEADER_BYTES)
    if (found := version_of(text)) > VERSION:
        raise InputError(f"a newer Coverdisk saved this world (format {found}); upgrade to open it")
    header = msgspec.json.decode(text, type=_Header)
    world, *killed = (_unpack(archive, str(n), contents, found) for n, contents in enumerate(header.worlds))
    replay = header.replay
    options = convert(replay.options, Options) if replay else Options(world.scenario)
    run = Run(options, header.seed, world)
    run.killed = killed[0] if killed else None
    run.luck = header.seed if header.luck is None else header.luck
    run.resume(replay.log(GAME) if replay else None)
    return run


def entry(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    found = archive.getinfo(name)
    if found.file_size > limit or found.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} must be deflated, and unpack to at most {limit:,} bytes")
    with archive.open(found) as file:
        return file.read(limit)


def _columns(table: NDArray[Any], path: str) -> Iterator[tuple[str, NDArray[Any], str]]:
    """Each plain array within `table`: its entry's name, a view of it, and the type that it is stored as."""
    if table.dtype.names is None:
        yield path, table, "<f8" if table.dtype.kind == "f" else "<i8"
    for name in table.dtype.names or ():
        yield from _columns(table[name], f"{path}/{name}")


def _pack(archive: zipfile.ZipFile, folder: str, world: World) -> _Contents:
    parts = world.__getstate__()
    for table in ("books", "creatures", "own", "genomes", "samples"):
        for name, values, stored in _columns(parts[table], f"{folder}/{table}"):
            archive.writestr(name, values.astype(stored).tobytes())
    scenario = msgspec.to_builtins(world.scenario)
    return _Contents(
        scenario, len(parts["creatures"]), parts["columns"], len(parts["samples"]), parts["marks"]
    )


def _unpack(archive: zipfile.ZipFile, folder: str, contents: _Contents, version: int) -> World:
    def read(table: str, into: NDArray[Any]) -> NDArray[Any]:
        for name, values, stored in _columns(into, f"{folder}/{table}"):
            if version > 1 or not _SINCE_VERSION_2.search(name):
                values[...] = np.frombuffer(entry(archive, name, 8 * values.size), stored).reshape(
                    values.shape
                )
        return into

    scenario = convert(contents.scenario, Scenario)
    # The ids come first. They cannot be packed small, so a small file cannot ask for a huge world.
    ids = read("creatures/id", np.zeros(contents.creatures, np.int64))
    books = read("books", np.zeros(1, STORED_STATE)[BOOKS])
    if (np.diff(ids, prepend=0, append=books["clock"]["last_id"] + 1) < 1).any():
        raise InputError("the creatures' ids are out of order")
    creatures = read("creatures", blank(Creature, len(ids))[LASTING])
    own = read("own", np.zeros(len(ids), np.bool_))
    genomes = read("genomes", blank(Genome, int(own.sum()))[INBORN])
    samples = read("samples", np.zeros((contents.samples, 1 + len(contents.columns))))
    _check(scenario, books, creatures, genomes, samples)
    _check_genotypes(scenario, creatures["kind"], own, genomes)
    world = World.__new__(World)
    tables = {"books": books, "creatures": creatures, "own": own, "genomes": genomes, "samples": samples}
    world.__setstate__({"scenario": scenario, "columns": contents.columns, "marks": contents.marks, **tables})
    if version == 1:
        _estimate_extremes(world)
    return world


def _estimate_extremes(world: World) -> None:
    """Version 1 did not keep them, so the history's samples are all that is known."""
    world.forget_extremes()
    for kind, (name, now) in enumerate(world.populations.items()):
        seen = np.append(world.history.series(name, "population"), now)
        world.states["extremes"][0, kind] = np.nanmin(seen), np.nanmax(seen)


def _check_genotypes(scenario: Scenario, kinds: Any, own: Any, genomes: Records) -> None:
    for name, gene in scenario.genes.items():
        carriers = kinds == scenario.kind(gene.species)
        pairs = genetics.alleles(genomes["genotype"][carriers[own]], laws.shift_of(scenario, name))
        if not own[carriers].all() or np.max(pairs, initial=0) >= len(gene.alleles):
            raise InputError(f"each {gene.species} must have two of the alleles of {name}")


def _check(scenario: Scenario, books: Records, creatures: Records, genomes: Records, samples: Any) -> None:
    """Compiled code checks no bounds, so every number must be one that the rules could have made."""
    ranges = {f"genomes/{trait}": trait_range(trait) for trait in INHERITED}
    ranges |= {"creatures/kind": (0, len(scenario.species) - 1), "creatures/aim": (0, len(AIMS) - 1)}
    tables = {"books": books, "creatures": creatures, "genomes": genomes}
    tables |= {"samples": np.nan_to_num(samples), "ticks": samples[:, 0]}
    ranges["ticks"] = (0, books["clock"]["tick"].item())
    for table, content in tables.items():
        for name, values, stored in _columns(content, table):
            low, high = ranges.get(name, (-_HUGE if stored == "<f8" else 0, _HUGE))
            if not ((low <= values) & (values <= high)).all():
                raise InputError(f"{name} must be from {low:g} to {high:g}")
