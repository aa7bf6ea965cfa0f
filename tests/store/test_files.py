from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from coverdisk.store import files


def test_new_files_of_one_name_made_at_once_are_all_kept(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        paths = list(pool.map(lambda number: files.write_new(tmp_path / "a.world", str(number)), range(12)))
    assert [int(path.read_text()) for path in paths] == list(range(12))


def test_a_draft_that_is_not_finished_leaves_the_old_file(tmp_path):
    files.write(path := tmp_path / "a.gif", "old")
    with pytest.raises(ZeroDivisionError), files.replacing(path) as draft:
        draft.write(b"new" * (1 // 0))
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("refusals", "expected"), [(2, ["new"]), (99, ["new", "old"])])
def test_a_save_outlasts_a_brief_lock_and_goes_beside_a_lasting_one(
    tmp_path, monkeypatch, refusals, expected
):
    files.write(path := tmp_path / "run.csv", "old")
    tries, replace = iter(range(100)), Path.replace

    def as_on_windows(draft, target):
        if next(tries) < refusals:
            raise PermissionError
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    files.write(path, "new")
    assert [each.read_text() for each in sorted(tmp_path.iterdir())] == expected
