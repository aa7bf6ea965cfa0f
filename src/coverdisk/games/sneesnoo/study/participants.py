"""The participants in a study: sorting replay files by who played them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Final, NamedTuple

from coverdisk.core.errors import InputError, unknown
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.study.games import TracedGame, identity, load, player_of
from coverdisk.store import files, replays

MOST_MINUTES: Final = 240
"""Of one participant's play in a fit."""


class Participant(NamedTuple):
    """The mouse game is another task, so one person may be two participants."""

    name: str
    mouse: bool

    @classmethod
    def of(cls, game: TracedGame) -> "Participant":
        return cls(game.player, game.match.options.mouse)

    def played(self, path: Path) -> bool:
        """Whether a file says that it is one of this participant's games. It is not played through."""
        with files.noting_failure():
            replay = replays.load(path)
            claimed = Participant(player_of(replay.name, replay.bots), bool(replay.options.get("mouse")))
            return replay.game == GAME.name and claimed.key == self.key
        return False

    @property
    def key(self) -> tuple[str, bool]:
        return identity(self.name), self.mouse

    def __str__(self) -> str:
        return (self.name or "Unnamed player") + " (mouse)" * self.mouse


def by_participant(paths: Iterable[Path], only: str | None = None) -> dict[Participant, list[Path]]:
    """Each participant's files, or `only` one player's. A game counts once, however many files hold it."""
    participants: dict[tuple[str, bool], Participant] = {}
    found: dict[Participant, dict[str, Path]] = {}
    seconds: dict[Participant, float] = {}
    for path in paths:
        game = load(path)
        participant = participants.setdefault(Participant.of(game).key, Participant.of(game))
        if only is not None and identity(only) != identity(participant.name):
            continue
        if found.setdefault(participant, {}).setdefault(game.fingerprint, path) != path:
            files.notices.warning("%s repeats an earlier game, so it counts once", path)
            continue
        seconds[participant] = seconds.get(participant, 0) + game.seconds
        if seconds[participant] > 60 * MOST_MINUTES:
            raise InputError(
                f"{participant}: a fit takes at most {MOST_MINUTES} minutes of play; give fewer replays"
            )
    if not participants:
        raise InputError("no .replay file is there")
    if not found:
        raise unknown("player", only or "", (name for name, _ in participants))
    return {participant: list(games.values()) for participant, games in found.items()}
