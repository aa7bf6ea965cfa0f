import importlib
import os
import subprocess
import sys

import numpy as np
import pytest

from coverdisk.core import compile_cache, numba_backend
from coverdisk.core.compiling import Kernel, rule

SOURCES = {
    "toy/__init__.py": "",
    "toy/constants.py": "STEP = 1\nTAUNT = 'Ha!'",
    "toy/rules/__init__.py": "",
    "toy/rules/growth.py": """
import numpy as np
from coverdisk.core.compiling import rule
from toy import constants

TABLE = np.array([0, 5])

@rule
def grow(value, bonus=0):
    'Grow by a step.'
    return value + constants.STEP + TABLE[0] + bonus
""",
    "toy/rules/entry.py": """
from toy.rules.growth import grow

def enter(values):
    values[0] = grow(values[0])
""",
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COVERDISK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """Makes a kernel as a new run of the program would, after an edit to its sources."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def fresh(old="", new="", install="site"):
        assert any(old in text for text in SOURCES.values())
        for name, text in SOURCES.items():
            (path := tmp_path / install / name.replace(old, new)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text.replace(old, new))
        for module in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
            del sys.modules[module]
        monkeypatch.syspath_prepend(tmp_path / install)
        return Kernel(importlib.import_module("toy.rules.entry").enter, lambda: (np.zeros(1, np.int64),))

    return fresh


def result(kernel):
    kernel.run(values := np.zeros(1, np.int64))
    return values[0]


def test_a_second_run_loads_the_code_that_the_first_compiled_wherever_it_is_installed(fresh, monkeypatch):
    assert not fresh().is_cached()
    assert result(fresh()) == 1
    monkeypatch.delattr(numba_backend.MachineCode, "compile")
    assert result(fresh(install="elsewhere")) == 1


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("STEP = 1", "STEP = 2", 2),
        ("value + constants", "value - constants", -1),
        ("[0, 5]", "[3, 5]", 4),
        ("bonus=0", "bonus=6", 7),
    ],
    ids=["a constant a folder up", "a rule in another file", "a table", "a default"],
)
def test_an_edit_to_anything_that_a_kernel_reaches_is_compiled_afresh(fresh, old, new, expected):
    assert [result(fresh()), result(fresh(old, new))] == [1, expected]


@pytest.mark.parametrize(("old", "new"), [("Ha!", "Ho!"), ("a step", "one step"), ("@rule", "# Why.\n@rule")])
def test_an_edit_to_a_taunt_or_a_comment_compiles_nothing(fresh, old, new):
    result(fresh())
    assert fresh(old, new).is_cached()


def test_a_rule_that_has_moved_to_another_module_still_runs(fresh):
    assert [result(fresh()), result(fresh("growth", "moved", install="upgrade"))] == [1, 1]
    assert not fresh("growth", "moved_again", install="later").is_cached()


def test_kernels_from_one_factory_are_told_apart_by_what_they_close_over():
    def adder(step):
        @rule
        def add(value):
            return value + step

        def enter(values):
            values[0] = add(values[0])

        return Kernel(enter, lambda: (np.zeros(1, np.int64),))

    assert [result(adder(step)) for step in (1, 2, 1, 2)] == [1, 2, 1, 2]


def test_a_record_whose_fields_have_moved_is_compiled_afresh():
    def enter(records):
        return records[0].wanted

    for names in (("wanted", "other"), ("other", "wanted")):
        records = np.zeros(1, [(name, np.int64) for name in names])
        records["wanted"] = 7
        assert Kernel(enter, lambda: (records,)).run(records) == 7  # noqa: B023


def test_two_machines_that_share_a_home_each_keep_their_own_build(fresh, monkeypatch):
    for processor in ("desktop", "laptop"):
        monkeypatch.setattr(numba_backend, "processor", lambda: processor)  # noqa: B023
        assert not fresh().is_cached()
        result(fresh())
    monkeypatch.setattr(numba_backend, "processor", lambda: "desktop")
    assert fresh().is_cached()


def test_a_shipped_generic_build_serves_any_processor(fresh, tmp_path, monkeypatch):
    fresh()
    script = """
import numpy as np
from coverdisk.core import compiling
from toy.rules.entry import enter
compiling.Kernel(enter, lambda: (np.zeros(1, np.int64),)).load()
"""
    generic = os.environ | {"NUMBA_CPU_NAME": "generic", "COVERDISK_CACHE": str(tmp_path / "shipped")}
    subprocess.run([sys.executable, "-B", "-c", script], cwd=tmp_path / "site", env=generic, check=True)
    monkeypatch.setattr(compile_cache, "SHIPPED", tmp_path / "shipped")
    monkeypatch.delattr(numba_backend.MachineCode, "compile")
    assert result(fresh()) == 1


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:600] + b"?" * 64 + data[664:]])
def test_a_damaged_cache_is_rebuilt(fresh, cache, damage):
    result(fresh())
    for file in cache.rglob("code"):
        file.write_bytes(damage(file.read_bytes()))
    assert not fresh().is_cached()
    assert result(fresh()) == 1
    assert fresh().is_cached()


def test_rules_run_with_a_cache_that_cannot_be_written(fresh, cache):
    cache.write_text("a file where the folder should be")
    assert result(fresh()) == 1


def test_the_builds_used_longest_ago_make_room_and_nothing_else_does(fresh, cache, monkeypatch):
    monkeypatch.setattr(compile_cache, "_KEPT_BUILDS", 1)
    (cache / "my-notes").mkdir(parents=True)
    result(fresh())
    for folder in cache.iterdir():
        os.utime(folder, (0, 0))
    result(fresh("STEP = 1", "STEP = 2"))
    assert (fresh().is_cached(), fresh("STEP = 1", "STEP = 2").is_cached()) == (False, True)
    assert (cache / "my-notes").exists()
