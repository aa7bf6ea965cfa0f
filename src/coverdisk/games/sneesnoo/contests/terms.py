"""A contest's terms, and the file that holds them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec

from coverdisk.core.chance import MAX_SEED, choose_seed
from coverdisk.core.errors import InputError, naming, whole
from coverdisk.core.options import Schema, about, convert
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.games import Place, counted, identity, replays_in, tidy_name
from coverdisk.store import documents
from coverdisk.store.paths import home

MOST_ROUNDS: Final = 10
MOST_PLAYERS: Final = 64
MAX_TITLE: Final = 80
FINALISTS: Final = 8


class Contest(Schema, frozen=True):
    name: Annotated[str, about("The title on the standings")]
    seeds: tuple[Annotated[int, about("", 0, MAX_SEED)], ...]
    """One for each round."""
    prize: Annotated[float, about("A sum to split 50, 30 and 20%, or 0 for none", 0, 10**9)] = 0
    currency: Annotated[str, about("Shown beside the prize, such as € or marbles")] = ""
    roster: tuple[str, ...] = ()
    """The players of a local contest. With none, anyone may enter by post."""
    options: dict[str, Any] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        if not 0 < len(tidy_name(self.name)) <= MAX_TITLE or len(self.currency) > MAX_TITLE:
            raise InputError(f"the name must have 1 to {MAX_TITLE} characters, and the currency no more")
        if not 0 < len(set(self.seeds)) == len(self.seeds) <= MOST_ROUNDS:
            raise InputError(f"seeds must hold 1 to {MOST_ROUNDS} different numbers, one for each round")
        check_roster(self.roster)
        with naming("options"):
            convert(self.options, Options)

    @property
    def rules(self) -> Options:
        return convert(self.options, Options)

    @property
    def rounds(self) -> range:
        return range(1, len(self.seeds) + 1)

    @property
    def final_name(self) -> str:
        return f"Final: {self.name}"[:MAX_TITLE]

    def describe(self) -> str:
        who = f"{counted(len(self.roster), 'player')} at one machine" if self.roster else "open by post"
        return f"{counted(len(self.seeds), 'round')}, {who}"


def check_roster(roster: Sequence[str]) -> None:
    if len(roster) > MOST_PLAYERS:
        raise InputError(f"a roster holds at most {MOST_PLAYERS} players")
    known = [identity(name) for name in roster]
    for place, name in enumerate(roster):
        if not 0 < len(tidy_name(name)) <= MAX_TITLE:
            raise InputError(f"a name on the roster must have 1 to {MAX_TITLE} characters: {name[:60]!r}")
        if known[place] in known[:place]:
            raise InputError(f"{name!r} is on the roster twice")


def draw_up(
    name: str, rounds: int, options: Options, first_seed: int | None = None, **more: object
) -> Contest:
    """A contest on fresh seeds, unless `first_seed` is given. It states every rule, since defaults change."""
    first, rounds = choose_seed(first_seed), whole(rounds, "rounds")
    if not 0 < rounds <= MOST_ROUNDS:
        raise InputError(f"a contest has 1 to {MOST_ROUNDS} rounds, not {rounds}")
    if isinstance(more.get("roster"), str):
        raise InputError("the roster must be a list of names")
    return convert(
        {"name": name, "seeds": [*range(first, first + rounds)], "options": options.rules} | more, Contest
    )


def load(path: Place) -> Contest:
    return documents.load(Path(path), Contest)


def create(path: Path, contest: Contest) -> None:
    if path.exists():
        raise InputError(f"{path} is there already, and its entries depend on its seeds; choose another name")
    documents.save(path, contest)


def delete(path: Path) -> None:
    """The file and its entries. Anything else in their folder stays."""
    for each in [*entries_of(path), path]:
        with naming(each):
            each.unlink()
    with suppress(OSError):
        entries_folder(path).rmdir()


def entries_of(path: Path) -> list[Path]:
    folder = entries_folder(path)
    return replays_in([folder] if folder.exists() else [])


def entries_folder(path: Path) -> Path:
    """Where the replays of the contest in the file at `path` are kept."""
    return path.with_name(f"{path.stem}-entries")


def local_folder() -> Path:
    """Where the window keeps the contests that it sets up."""
    return home() / "sneesnoo" / "contests"
