import errno
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import pytest

from coverdisk import InputError
from coverdisk.core.options import Schema, about
from coverdisk.store import documents, files
from coverdisk.store.documents import Stored


class Choices(Schema, frozen=True):
    name: str = "Player"
    points_to_win: Annotated[int, about("", 1, 1000)] = 11


@pytest.fixture
def stored(tmp_path):
    return Stored(tmp_path / "settings.toml", Choices)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(stored, encoding, end):
    stored.path.write_bytes(end.join(["# Mine", "", 'NAME = "Zoë"', "Points-To-Win = 7"]).encode(encoding))
    assert stored.load() == documents.load(stored.path, Choices) == Choices("Zoë", 7)


def test_a_save_keeps_comments_and_stores_only_what_was_set(stored):
    stored.path.write_text("# Short games\nPOINTS_TO_WIN = 3  # for lunch\n")
    stored.update({"points_to_win": "5"})
    assert stored.path.read_text() == "# Short games\nPOINTS_TO_WIN = 5  # for lunch\nversion = 1\n"


def test_a_bad_change_stores_nothing(stored):
    stored.update({"name": "Ann"})
    with pytest.raises(InputError, match="from 1 to 1000"):
        stored.update({"name": "Bob", "points_to_win": 0})
    assert stored.load() == Choices("Ann")


def test_a_wrong_value_in_the_file_is_named_and_can_be_corrected(stored):
    stored.path.write_text("points_to_win = 0\nname = 'Ann'")
    with pytest.raises(InputError, match=r"settings.toml: points_to_win must be"):
        stored.load()
    assert stored.update({"points_to_win": 2}) == Choices("Ann", 2)


def test_an_empty_file_gives_the_defaults(stored):
    stored.path.touch()
    assert stored.load() == Choices()


@pytest.mark.parametrize("damage", [b'name = "An', b"\xff\x00\xfe\x80garbage", b"a = " + b"[" * 5000])
def test_a_damaged_store_is_set_aside_and_the_user_is_told(stored, damage, caplog):
    for _ in range(2):
        stored.path.write_bytes(damage)
        assert stored.load() == Choices()
    assert [path.read_bytes() for path in stored.path.parent.glob("*damaged*")] == [damage, damage]
    assert "kept as settings-damaged-2.toml" in caplog.text


def test_a_file_from_a_newer_version_is_refused_and_left_untouched(stored):
    stored.path.write_text(text := "version = 2\nunheard_of = true\n")
    for attempt in (stored.load, stored.reset, lambda: stored.update({"name": "Ann"})):
        with pytest.raises(InputError, match="newer Coverdisk"):
            attempt()
    assert stored.path.read_text() == text


def test_a_file_over_the_limit_is_refused(stored):
    stored.path.write_bytes(b"#" * (files.MAX_TEXT_BYTES + 1))
    with pytest.raises(InputError, match="limit of 1 MiB"):
        stored.load()


def test_what_would_be_too_large_to_read_back_is_not_saved(stored):
    with pytest.raises(InputError, match="limit of 1 MiB"):
        stored.update({"name": "x" * files.MAX_TEXT_BYTES})
    assert stored.load() == Choices()


def test_a_full_disk_leaves_the_old_file_whole(stored, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    stored.update({"name": "Ann"})
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"settings\.toml: No space left"):
        stored.update({"name": "Bob"})
    assert stored.load().name == "Ann"
    assert not list(stored.path.parent.glob("*.tmp"))


def test_saves_at_the_same_time_lose_nothing(stored):
    def add_one(_):
        stored.modify(lambda now: {"points_to_win": now.points_to_win + 1})

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(add_one, range(20)))
    assert stored.load().points_to_win == 31


def test_an_output_replaces_only_a_file_of_its_own_kind(tmp_path):
    documents.save(own := tmp_path / "own.toml", Choices())
    documents.check_output(own, Choices, "choice")
    (other := tmp_path / "club.toml").write_text("seeds = [1, 2]")
    with pytest.raises(InputError, match="is there already, and is no choice"):
        documents.check_output(other, Choices, "choice")
