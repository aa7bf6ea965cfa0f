"""The subjects of a study: sorting replay files by who played them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final, NamedTuple

from coverdisk.core.errors import InputError, unknown
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.study.games import TracedGame, identity, load, player_of
from coverdisk.store import files, replays

MOST_MINUTES: Final = 240
"""Of one subject's play in a fit."""


class Subject(NamedTuple):
    """The mouse game is another task, so one person may be two subjects."""

    name: str
    mouse: bool

    @classmethod
    def of(cls, game: TracedGame) -> "Subject":
        return cls(game.player, game.match.options.mouse)

    def played(self, path: Path) -> bool:
        """Whether a file says that it is one of this subject's games. It is not played through."""
        with files.noting_failure():
            replay = replays.load(path)
            claimed = Subject(player_of(replay.name, replay.bots), bool(replay.options.get("mouse")))
            return replay.game == GAME.name and claimed.key == self.key
        return False

    @property
    def key(self) -> tuple[str, bool]:
        return identity(self.name), self.mouse

    def __str__(self) -> str:
        return (self.name or "Unnamed player") + " (mouse)" * self.mouse


def by_subject(paths: Iterable[Path], only: str | None = None) -> dict[Subject, list[Path]]:
    """Each subject's files, or `only` one player's. A game counts once, however many files hold it."""
    subjects: dict[tuple[str, bool], Subject] = {}
    found: dict[Subject, dict[str, Path]] = {}
    seconds: dict[Subject, float] = {}
    for path in paths:
        game = load(path)
        subject = subjects.setdefault(Subject.of(game).key, Subject.of(game))
        if only is not None and identity(only) != identity(subject.name):
            continue
        if found.setdefault(subject, {}).setdefault(game.fingerprint, path) != path:
            files.notices.warning("%s repeats an earlier game, so it counts once", path)
            continue
        seconds[subject] = seconds.get(subject, 0) + game.seconds
        if seconds[subject] > 60 * MOST_MINUTES:
            raise InputError(
                f"{subject}: a fit takes at most {MOST_MINUTES} minutes of play; give fewer replays"
            )
    if not subjects:
        raise InputError("no .replay file is there")
    if not found:
        raise unknown("player", only or "", (name for name, _ in subjects))
    return {subject: list(games.values()) for subject, games in found.items()}
