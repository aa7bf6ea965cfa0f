"""Checking replays against a contest's terms, and ranking those that pass."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby, takewhile
from pathlib import Path
from typing import Final, NamedTuple

from coverdisk.core.errors import CheckError, InputError
from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.contests.terms import MAX_TITLE, Contest
from coverdisk.games.sneesnoo.study.games import Place, identity, replayed, replays_in, tidy_name
from coverdisk.store import files, replays
from coverdisk.store.names import slug

SHARES: Final = (50, 30, 20)  # per cent of the prize, for the first three places


class ContestEntry(NamedTuple):
    path: Path
    name: str
    round: int
    score: float
    """0 for a game that ended in death, whose score is never recorded."""
    died: bool
    settled_delay: int
    fingerprint: str
    signed: bool = True
    """Whether the name is the one in the replay, and not just its file's."""


class Rejection(NamedTuple):
    path: Path
    reason: str
    outscored: bool = False
    """Whether its only fault is that its player did better in the same round."""


class Standing(NamedTuple):
    place: int
    name: str
    entries: dict[int, ContestEntry]
    """By round, from 1."""
    total: float
    prize: Decimal


@dataclass(frozen=True)
class ContestResults:
    contest: Contest
    standings: list[Standing]
    rejections: list[Rejection]

    def entry(self, name: str, round_: int) -> ContestEntry | None:
        mine = (each.entries for each in self.standings if identity(each.name) == identity(name))
        return next(mine, {}).get(round_)

    def turns_left(self) -> list[tuple[str, int]]:
        """Who plays which round, in order. The lead passes on each round, since watching shows the snakes."""
        roster, turns = self.contest.roster, []
        for round_ in self.contest.rounds:
            order = (roster[(round_ - 1 + place) % len(roster)] for place in range(len(roster)))
            turns += [(name, round_) for name in order if not self.entry(name, round_)]
        return turns

    def finalists(self, count: int) -> list[str]:
        """The best `count`, and any who tie with the last of them, among those who have played."""
        return [each.name for each in self.standings if each.place <= count and each.entries]


def examine(
    contest: Contest, places: Place | Iterable[Place], bots: bool = False
) -> Iterator[ContestEntry | Rejection]:
    """A verdict on each file by itself. A bot's game counts only with `bots`."""
    rules, roster = contest.rules.rules, {identity(name) for name in contest.roster}
    for path in replays_in(places):
        try:
            replay = replays.load(path)
            signature = tidy_name(replay.name[:MAX_TITLE])
            name = signature or tidy_name(path.stem[:MAX_TITLE])
            game = replayed(replay)
            match = game.match
            if replay.seed not in contest.seeds:
                raise CheckError(f"wrong seed: {replay.seed} is not one of this contest's")
            for key, value in match.options.rules.items():
                if value != rules[key]:
                    raise CheckError(f"wrong options: {key} is {value}, not {rules[key]}")
            if replay.outcome == "cut":
                raise CheckError("the game was not played to its end")
            if any(replay.bots) and not bots:
                raise CheckError("a bot played it (--bots lets bots compete)")
            if roster and identity(name) not in roster:
                raise CheckError(f"{name} is not on the roster")
        except (InputError, CheckError) as error:
            yield Rejection(path, str(error).removeprefix(f"{path}: "))
        else:
            died, round_ = replay.outcome == "died", contest.seeds.index(replay.seed) + 1
            score, delay = 0.0 if died else replay.score, match.details["settled_delay"]
            yield ContestEntry(path, name, round_, score, died, delay, game.fingerprint, bool(signature))


def rank(contest: Contest, verdicts: Iterable[ContestEntry | Rejection]) -> ContestResults:
    """Of two copies of a game the earlier counts, and of one player's two games in a round the better."""
    verdicts = list(verdicts)
    rejections = [each for each in verdicts if isinstance(each, Rejection)]
    names = {identity(name): tidy_name(name) for name in contest.roster}
    players: dict[str, dict[int, ContestEntry]] = {player: {} for player in names}
    originals: dict[str, ContestEntry] = {}
    entries = [each for each in verdicts if isinstance(each, ContestEntry)]
    for entry in sorted(entries if contest.roster else _told_apart(entries), key=lambda each: -each.score):
        player = identity(entry.name)
        # Two players may well score nothing in just the same way.
        if entry.score and (original := originals.setdefault(entry.fingerprint, entry)) is not entry:
            reason = f"duplicate: the same game as {_short(original.path)}, from {original.name}"
            rejections.append(Rejection(entry.path, reason))
        elif (best := players.setdefault(player, {}).setdefault(entry.round, entry)) is not entry:
            reason = f"duplicate: {_short(best.path)} counts for {best.name} in round {best.round}"
            rejections.append(Rejection(entry.path, reason, outscored=True))
        else:
            names.setdefault(player, entry.name)

    def merit(player: str) -> tuple[float, bool]:
        """Even a score of 0 stands above one who has not played, who has no part in a prize."""
        return -round(sum((each.score for each in players[player].values()), 0.0), 2), not players[player]

    standings: list[Standing] = []
    for (total, absent), group in groupby(sorted(sorted(names), key=merit), merit):
        tied, place = list(group), len(standings) + 1
        prize = Decimal(0) if absent else _share(contest.prize, range(place, place + len(tied)))
        standings += [Standing(place, names[player], players[player], abs(total), prize) for player in tied]
    return ContestResults(contest, standings, sorted(rejections))


def _told_apart(entries: list[ContestEntry]) -> list[ContestEntry]:
    """Unsigned files of one name, for one round, come from different people. Their folders say which."""
    namesakes, renamed = defaultdict[str, list[ContestEntry]](list), {}
    for entry in entries:
        if not entry.signed:
            namesakes[identity(entry.name)].append(entry)
    for group in namesakes.values():
        if len({entry.round for entry in group}) < len(group):
            folders = [entry.path.resolve().parent.parts for entry in group]
            shared = len([*takewhile(lambda level: len({*level}) == 1, zip(*folders, strict=False))])
            for entry, folder in zip(group, folders, strict=True):
                name = tidy_name("/".join([*folder[shared:], entry.name])[:MAX_TITLE])
                renamed[entry] = entry._replace(name=name)
    return [renamed.get(entry, entry) for entry in entries]


def _short(path: Path) -> str:
    """With its folder, since entrants' files often have the same name."""
    return Path(*path.parts[-2:]).as_posix()


def _share(prize: float, places: range) -> Decimal:
    """Players who tie pool their places. Each share is rounded down, so the sum never exceeds the prize."""
    pooled = Decimal(str(prize)) * sum(SHARES[places.start - 1 : places.stop - 1]) / 100
    return (pooled / len(places)).quantize(Decimal("0.01"), "ROUND_DOWN")


def submit(results: ContestResults, folder: Path, replay: Replay) -> Path | None:
    """Save a game among the entries, unless its player has done as well in that round. It replaces none."""
    round_ = results.contest.seeds.index(replay.seed) + 1
    best = results.entry(replay.name, round_)
    if best and (replay.outcome == "died" or replay.score <= best.score):
        return None
    name = f"{slug(replay.name) or 'player'}-round-{round_}.replay"
    return files.write_new(folder / name, replay.encode())
