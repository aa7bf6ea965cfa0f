"""Runs each `python` block in the docs, and each `$ coverdisk` line of a `console` block.

A `toml` block that starts with a file's name, as `# ace.toml`, is saved under that name.
"""

import re
import shlex
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(python|console|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=name_of
)
def test_the_examples_run(page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    names = {"__name__": "__main__"}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(block, page, "exec"), names)
        if language == "toml" and (named := re.match(r"# (\S+\.toml)\n", block)):
            Path(named[1]).write_text(block, "utf-8")
        for command in re.findall(r"^\$ coverdisk(.*)", block.replace("\\\n", ""), re.MULTILINE):
            words = shlex.split(command, comments=True)
            done = run(
                *(each for word in words for each in (sorted(Path().glob(word)) if "*" in word else [word]))
            )
            assert done.returncode == 0, f"coverdisk{command}: {done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
