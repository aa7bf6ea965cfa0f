import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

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
        database.execute(f"PRAGMA user_version = {scores.VERSION + 1}")
    before = (home / "scores.sqlite").read_bytes()
    with pytest.raises(InputError, match="newer Coverdisk"):
        scores.add(played(), "Bob")
    assert (home / "scores.sqlite").read_bytes() == before


def test_saves_at_the_same_time_lose_nothing():
    match = played(bot="idle")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: scores.add(match, str(number)), range(16)))
    assert sorted(int(entry.name) for entry in scores.recent()) == list(range(16))


def test_every_game_can_be_reached_a_page_at_a_time():
    match = played(bot="idle")
    entries = [scores.add(match, str(number), ranked=False) for number in range(7)][::-1]
    assert (scores.recent(), scores.recent(limit=3, offset=5)) == (entries, entries[5:])
    assert (scores.count(), scores.count("slam")) == (7, 0)


def test_deleting_games_gives_their_space_back(home):
    entries = [scores.add(played(seed, "random"), "Ann") for seed in range(8)]
    before = (home / "scores.sqlite").stat().st_size
    scores.delete(entries[1:])
    assert (scores.recent(), scores.disk_used()) == (entries[:1], entries[0].size)
    assert (home / "scores.sqlite").stat().st_size < before


def test_a_players_best_is_their_own():
    entries = [scores.add(played(seed), name) for seed, name in enumerate(["Ann", "Bob", "Ann", "Ann"])]
    anns = [entry for entry in entries if entry.name == "Ann"]
    assert scores.best("sneesnoo", "keys", "Ann") == max(anns, key=lambda entry: entry.score)
    assert (scores.best("sneesnoo", "keys", "Cy"), scores.names()) == (None, ["Ann", "Bob"])


def test_stored_games_move_by_their_replays_when_the_tables_change(monkeypatch):
    ranked, unranked = scores.add(played(), "Ann"), scores.add(played(), "Bob", ranked=False)
    later = replace(
        GAME, boards_version=GAME.boards_version + 1, board=lambda game: f"{game.options.seconds} s"
    )
    monkeypatch.setattr(catalogue, "game", lambda name: later)
    assert [entry.id for entry in scores.top("sneesnoo", "120 s")] == [ranked.id]
    assert [(entry.id, entry.board) for entry in scores.recent()] == [
        (unranked.id, None),
        (ranked.id, "120 s"),
    ]
