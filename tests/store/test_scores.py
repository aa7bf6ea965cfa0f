import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from coverdisk import InputError, catalogue
from coverdisk.store import scores

GAME = catalogue.game("sneesnoo")


def played(seed=0, bot="expert", **options):
    match = GAME.new(GAME.options(**options), seed, [bot])
    match.autoplay(12_000)
    return match


def test_a_table_holds_the_best_twenty_in_order():
    entries = [scores.add(played(seed), f"P{seed}") for seed in range(23)]
    best = sorted(entries, key=lambda entry: -entry.score)
    assert scores.top("sneesnoo", "keys") == best[:20]
    assert [scores.place(entry) for entry in (best[0], best[19], best[20])] == [1, 20, None]


def test_a_score_comes_with_its_replay_under_the_latest_name():
    name = "Zoë'); DROP TABLE games; --"
    entry = scores.rename(scores.add(played(), "Player"), name)
    replay = scores.replay(entry)
    assert (replay.name, replay.verify(GAME).score) == (name, entry.score)


def test_an_unranked_game_is_kept_for_its_replay_alone():
    entry = scores.add(played(practice=True), "Ann")
    assert (scores.top("sneesnoo", "keys"), scores.recent()) == ([], [entry])


def test_reset_leaves_other_games_alone():
    scores.add(played(), "Ann")
    scores.reset("slam")
    assert len(scores.recent()) == 1
    scores.reset("sneesnoo")
    assert scores.recent() == []


@pytest.mark.parametrize(
    "damage", [lambda data: b"garbage" * 100, lambda data: data[:5000], lambda data: data[:50]]
)
def test_a_damaged_store_is_set_aside_and_the_new_score_is_kept(home, damage, caplog):
    scores.add(played(), "Ann")
    store = home / "scores.sqlite"
    store.write_bytes(damaged := damage(store.read_bytes()))
    entry = scores.add(played(), "Bob")
    assert scores.recent() == [entry]
    assert (home / "scores-damaged.sqlite").read_bytes() == damaged
    assert "is damaged" in caplog.text


def test_an_empty_file_becomes_an_empty_store(home):
    home.mkdir()
    (home / "scores.sqlite").touch()
    assert scores.recent() == []


def test_a_store_from_a_newer_version_is_refused_and_left_untouched(home):
    scores.add(played(), "Ann")
    with closing(sqlite3.connect(home / "scores.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    before = (home / "scores.sqlite").read_bytes()
    with pytest.raises(InputError, match="newer Coverdisk"):
        scores.add(played(), "Bob")
    assert (home / "scores.sqlite").read_bytes() == before


def test_saves_at_the_same_time_lose_nothing():
    match = played(bot="idle")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: scores.add(match, str(number)), range(16)))
    assert sorted(int(entry.name) for entry in scores.recent()) == list(range(16))
