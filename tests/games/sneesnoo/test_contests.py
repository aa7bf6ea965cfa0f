"""Contests, through their commands."""

import csv
import json
from decimal import Decimal
from html.parser import HTMLParser
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coverdisk.core.errors import InputError
from coverdisk.core.replay import Replay
from coverdisk.games.sneesnoo.contests import judging, terms
from coverdisk.games.sneesnoo.contests.judging import ContestEntry
from coverdisk.games.sneesnoo.game import GAME
from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.games import simulate
from coverdisk.store import replays

SEED = 40


def replay(name, bot="human:skilled", seed=SEED, ticks=None, **options):
    """A bot's inputs, passed off as a person's."""
    match = GAME.new(Options(**options), seed)
    match.run(simulate(bot, seed, match.options).match.log[:ticks])
    return Replay.of(match, name)


@pytest.fixture
def contest(run, tmp_path):
    path = tmp_path / "open.toml"
    assert (
        run("sneesnoo", "contest", "new", path, "--seed", SEED, "--rounds", 2, "--prize", 200).returncode == 0
    )
    return path


@pytest.fixture
def check(run, contest):
    def check(*arguments, **entries):
        for stem, entry in entries.items():
            replays.save(terms.entries_folder(contest) / f"{stem}.replay", entry)
        return json.loads(run("sneesnoo", "contest", "check", contest, "--json", *arguments).stdout)

    return check


def ranked(*totals, prize=100.0):
    entries = (
        ContestEntry(Path(f"{n}"), f"P{n}", 1, total, False, 80, str(n)) for n, total in enumerate(totals)
    )
    return judging.rank(terms.draw_up("Cup", 1, Options(), prize=prize), entries)


def test_entries_are_ranked_by_their_total_and_the_prize_is_split_50_30_20(check):
    entries = {
        "a": replay("Dee", "human:cautious-novice"),
        "b": replay("Ana", "human:champion"),
        "c": replay("ANA ", "human:champion", SEED + 1),
        "d": replay("Ben", "human:champion,taps=6"),
        "e": replay("Cy"),
    }
    results = check(**entries)
    assert [(each["place"], each["name"].title(), each["prize"]) for each in results["standings"]] == [
        (1, "Ana", 100), (2, "Ben", 60), (3, "Cy", 40), (4, "Dee", 0),
    ]  # fmt: skip
    assert results["standings"][0]["total"] == entries["b"].score + entries["c"].score
    assert results["rejected"] == []


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: replay("Eve", seed=7), "wrong seed: 7"),
        (lambda: replay("Eve", delay=240), "wrong options: delay is 240, not 100"),
        (lambda: replay("Eve", mouse=True), "wrong options: mouse"),
        (lambda: msgspec.structs.replace(replay("Eve"), score=99.0), "claims score 99.0"),
        (lambda: msgspec.structs.replace(replay("Eve", seed=7), seed=SEED), "claims"),
        (lambda: msgspec.structs.replace(replay("Eve"), game="slam"), "a replay of slam"),
        (lambda: replay("Eve", ticks=900), "not played to its end"),
        (
            lambda: replay("Eve", "human:champion"),
            "duplicate: the same game as open-entries/ana.replay, from Ana",
        ),
        (lambda: replay("ana"), "duplicate: open-entries/ana.replay counts for Ana in round 1"),
        (lambda: Replay.of(simulate("expert", SEED, Options()).match, "Eve"), "a bot played it"),
    ],
)
def test_a_bad_entry_is_rejected_with_its_reason_and_the_rest_still_count(check, make, reason):
    results = check(ana=replay("Ana", "human:champion"), bad=make())
    (rejection,) = results["rejected"]
    assert Path(rejection["file"]).name == "bad.replay"
    assert reason in rejection["reason"]
    assert [each["name"] for each in results["standings"]] == ["Ana"]


def test_damaged_and_missing_files_are_rejected_and_with_no_good_entry_the_check_fails(
    run, contest, tmp_path
):
    (tmp_path / "cut.REPLAY").write_bytes(replay("Ana").encode()[:200])
    done = run("sneesnoo", "contest", "check", contest, tmp_path, tmp_path / "absent.replay")
    assert done.returncode == 1
    assert "cut short" in done.stdout
    assert "absent.replay" in done.stdout


def test_a_death_scores_nothing_and_players_who_do_nothing_are_not_copies(check):
    snatchers = (replay("Ana", f"human:caution=-0.5,fear=0,delay={delay}") for delay in range(150, 400, 10))
    dead = next(each for each in snatchers if each.outcome == "died" and each.score > 0)
    results = check(a=dead, b=replay("Ben", "idle"), c=replay("Cy", "idle"))
    assert [(each["place"], each["total"]) for each in results["standings"]] == [(1, 0)] * 3


def test_bots_may_compete_when_asked_and_a_nameless_entry_takes_its_files_name(check):
    results = check("--bots", robbie=Replay.of(simulate("expert", SEED, Options()).match))
    assert [each["name"] for each in results["standings"]] == ["robbie"]


def test_names_stay_text_in_the_csv_and_the_page_and_keep_their_accents(check, tmp_path):
    names = ["=SUM(1,2)", '<b>Al</b> & "Co"', "Zoe\u0308 Łącka"]
    bots = ["expert", "human:champion", "human:casual"]
    entries = {f"e{n}": replay(name, bot) for n, (name, bot) in enumerate(zip(names, bots, strict=True))}
    check("--csv", tmp_path / "out.csv", "--html", tmp_path / "out.html", **entries)
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["name"] for row in rows] == ["'=SUM(1,2)", names[1], "Zoë Łącka"]
    texts, parser = [], HTMLParser()
    parser.handle_data = texts.append
    parser.feed((tmp_path / "out.html").read_text("utf-8"))
    assert {*names[:2], "Zoë Łącka"} <= set(texts)
    assert any("not that a person made them" in text for text in texts)


def test_players_who_tie_share_a_place_and_pool_its_prizes():
    found = [(each.place, each.prize) for each in ranked(20, 20, 9, 9, 3).standings]
    assert found == [(1, 40), (1, 40), (3, 10), (3, 10), (5, 0)]


@given(st.lists(st.integers(0, 4), min_size=3, max_size=9), st.integers(0, 10**7))
def test_the_prizes_add_up_to_the_sum_and_a_better_score_never_wins_less(totals, cents):
    standings = ranked(*totals, prize=cents / 100).standings
    prizes = [each.prize for each in standings]
    assert prizes == sorted(prizes, reverse=True)
    assert 0 <= Decimal(cents) - 100 * sum(prizes) < len(totals)
    assert [each.place for each in standings] == [
        1 + sum(t > each.total for t in totals) for each in standings
    ]


def test_the_best_go_on_to_a_local_final_on_fresh_seeds(run, check, contest, tmp_path):
    check(a=replay("Ana", "human:casual"), b=replay("Ben", "expert"), c=replay("Cy", "human:champion"))
    assert run("sneesnoo", "contest", "final", contest, tmp_path / "final.toml", "--best", 2).returncode == 0
    final = terms.load(tmp_path / "final.toml")
    assert (final.roster, final.rules, len(final.seeds)) == (("Ben", "Cy"), Options(), 3)
    assert not {*final.seeds} & {SEED, SEED + 1}


def test_a_roster_takes_turns_with_a_new_leader_each_round_and_outsiders_are_rejected(tmp_path):
    contest = terms.draw_up("Club", 2, Options(), SEED, roster=["Ana", "Ben"])
    paths = [judging.submit(judging.rank(contest, []), tmp_path, replay(name)) for name in ("Ana", "Eve")]
    results = judging.rank(contest, judging.examine(contest, paths))
    assert results.turns_left() == [("Ben", 1), ("Ben", 2), ("Ana", 2)]
    assert [each.reason for each in results.rejections] == ["Eve is not on the roster"]


def test_an_entrants_best_game_of_a_round_counts_and_replaces_no_file(contest):
    terms_, folder = terms.load(str(contest)), terms.entries_folder(contest)
    for bot in ("human:casual", "human:champion", "human:skilled"):
        results = judging.rank(terms_, judging.examine(terms_, terms.entries_of(contest)))
        judging.submit(results, folder, replay("Ana", bot))
    results = judging.rank(terms_, judging.examine(terms_, str(folder)))
    assert replays.load(results.entry("Ana", 1).path) == replay("Ana", "human:champion")
    assert [(replays.load(each.path), each.outscored) for each in results.rejections] == [
        (replay("Ana", "human:casual"), True)
    ]


@pytest.mark.parametrize(
    ("files", "entrants"),
    [
        ({"ana/game": SEED, "ben/game": SEED}, ["ana/game", "ben/game"]),
        ({"ana/out/game": SEED, "ben/out/game": SEED}, ["ana/out/game", "ben/out/game"]),
        ({"first/ana": SEED, "second/ana": SEED + 1}, ["ana"]),
    ],
)
def test_unsigned_files_of_one_name_are_one_entrant_only_if_their_rounds_differ(tmp_path, files, entrants):
    contest = terms.draw_up("Cup", 2, Options(), SEED)
    for (name, seed), bot in zip(files.items(), ("human:champion", "human:skilled"), strict=True):
        replays.save(tmp_path / f"{name}.replay", replay("", bot, seed))
    results = judging.rank(contest, judging.examine(contest, tmp_path))
    assert (sorted(each.name for each in results.standings), results.rejections) == (entrants, [])


def with_a_detour(original, name, tick):
    """The same game, but for a step to one side and back."""
    match, log = original.begin(GAME), original.log(GAME)
    assert not log[tick : tick + 2].any()
    log[tick : tick + 2, 0, 0] = 1, -1
    match.run(log)
    assert match.checksum == original.checksum
    return Replay.of(match, name)


@pytest.mark.parametrize(("seconds", "ranked"), [(10, ["Ana", "Ben"]), (120, ["Ana"])])
def test_two_short_games_may_end_in_one_state_but_ten_catches_in_step_are_a_copy(tmp_path, seconds, ranked):
    contest, ana = terms.draw_up("Cup", 1, Options(seconds=seconds), SEED), replay("Ana", seconds=seconds)
    assert ana.score
    for each in (ana, with_a_detour(ana, "Ben", 2), msgspec.structs.replace(ana, name="Cy")):
        replays.save(tmp_path / f"{each.name}.replay", each)
    assert [
        each.name for each in judging.rank(contest, judging.examine(contest, tmp_path)).standings
    ] == ranked


def test_a_player_who_has_not_played_takes_nothing_from_one_who_scored_nothing():
    contest = terms.draw_up("Club", 1, Options(), roster=["Ana", "Ben"], prize=100)
    results = judging.rank(contest, [ContestEntry(Path("b"), "Ben", 1, 0.0, True, 80, "b")])
    assert [(each.place, each.name, each.prize) for each in results.standings] == [
        (1, "Ben", 50),
        (2, "Ana", 0),
    ]


@pytest.mark.parametrize(
    ("rounds", "more", "words"),
    [(0, {}, "1 to 10 rounds"), ("3", {}, "rounds"), (1, {"roster": "Ana"}, "roster")],
)
def test_drawing_up_a_contest_refuses_what_it_would_misread(rounds, more, words):
    with pytest.raises(InputError, match=words):
        terms.draw_up("Cup", rounds, Options(), **more)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--player", "Ana", "--player", "ana"], "twice"),
        (["--set", "dealy=5"], "delay"),
        (["--prize", "-1"], "prize"),
        ([], "there already"),
    ],
)
def test_a_bad_contest_is_refused_and_an_existing_one_is_left_alone(run, contest, arguments, words):
    before = contest.read_bytes()
    done = run("sneesnoo", "contest", "new", contest, *arguments)
    assert (done.returncode, words in done.stderr, contest.read_bytes()) == (2, True, before)


VALUES = st.recursive(st.integers() | st.floats() | st.text() | st.booleans(), st.lists, max_leaves=4)
KEYS = [
    "name",
    "seeds",
    "prize",
    "currency",
    "roster",
    "version",
    "options",
    "options.delay",
    "options.seconds",
]


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2), st.just(b"") | st.binary(max_size=5))
def test_any_contest_file_can_be_played_or_is_refused(tmp_path, changes, tail):
    lines = (
        f"{key} = {json.dumps(value)}\n" for key, value in ({"name": "Cup", "seeds": [1]} | changes).items()
    )
    (tmp_path / "cup.toml").write_bytes("".join(lines).encode() + tail)
    try:
        contest = terms.load(tmp_path / "cup.toml")
    except InputError as error:
        assert "cup.toml" in str(error)  # noqa: PT017
    else:
        GAME.new(contest.rules, contest.seeds[0]).step()
        assert len(judging.rank(contest, []).standings) == len(contest.roster)


def test_a_roster_that_has_not_played_has_no_winner_and_no_finalists(run, tmp_path):
    path = tmp_path / "club.toml"
    run("sneesnoo", "contest", "new", path, "--player", "Ana", "--player", "Ben")
    assert run("sneesnoo", "contest", "check", path).returncode == 1
    assert run("sneesnoo", "contest", "final", path, tmp_path / "final.toml").returncode == 1
