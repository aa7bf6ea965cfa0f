import importlib
import sys

import numpy as np
import pytest

from coverdisk.core import compiling

RULES = """
from coverdisk.core.compiling import rule

@rule
def grow(value):
    return value + {step}
"""
ENTRY = """
from toy_rules import grow

def enter(values):
    values[0] = grow(values[0])
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "user_cache_path", lambda *names, **more: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def fresh(tmp_path, monkeypatch, cache):
    """Makes a kernel as a new run of the program would, after its rule has been edited to add `step`."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "toy_entry.py").write_text(ENTRY)

    def fresh(step=1):
        (tmp_path / "toy_rules.py").write_text(RULES.format(step=step))
        compiling._digest_rules.cache_clear()
        importlib.invalidate_caches()
        for module in ("toy_rules", "toy_entry"):
            sys.modules.pop(module, None)
        return compiling.Kernel(importlib.import_module("toy_entry").enter, lambda: (np.zeros(1, np.int64),))

    return fresh


def result(kernel):
    kernel.run(values := np.zeros(1, np.int64))
    return values[0]


def test_a_second_run_loads_the_code_that_the_first_compiled(fresh):
    assert not fresh().is_cached()
    assert result(fresh()) == 1
    second = fresh()
    assert result(second) == 1
    assert sum(second.run.stats.cache_hits.values()) == 1


def test_an_edit_to_a_rule_in_another_file_is_compiled_afresh(fresh):
    assert [result(fresh(step)) for step in (1, 2)] == [1, 2]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:600] + bytes(64) + data[664:]])
def test_a_damaged_cache_is_rebuilt(fresh, cache, damage):
    result(fresh())
    for file in cache.rglob("*.nbc"):
        file.write_bytes(damage(file.read_bytes()))
    assert not fresh().is_cached()
    assert result(fresh()) == 1
    assert fresh().is_cached()


def test_rules_run_with_a_cache_that_cannot_be_written(fresh, cache):
    cache.write_text("a file where the folder should be")
    assert result(fresh()) == 1
