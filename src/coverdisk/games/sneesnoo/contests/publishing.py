"""A contest's results as a table, as CSV, as JSON and as a page to print."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from statistics import mean
from typing import Any

from coverdisk.games.sneesnoo.contests.judging import ContestEntry, ContestResults, Standing
from coverdisk.games.sneesnoo.contests.terms import Contest
from coverdisk.games.sneesnoo.study.games import tidy_name
from coverdisk.store import exports, files

PROOF = (
    "Each score was checked by playing its replay again. That proves that the score follows from the "
    "inputs, and not that a person made them or had only one try."
)
_STYLE = """
body { font: 11pt system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; width: 100% }
th, td { padding: .35em .6em; border-bottom: 1px solid #bbb; text-align: left; overflow-wrap: break-word }
tr { break-inside: avoid }
.standings :is(th, td):not(:nth-child(2)) { text-align: right; font-variant-numeric: tabular-nums }
"""


def settled_delay(standing: Standing) -> int | None:
    """The mean over the games that the player lived through."""
    delays = [entry.settled_delay for entry in standing.entries.values() if not entry.died]
    return round(mean(delays)) if delays else None


def prize(contest: Contest, standing: Standing) -> str:
    return tidy_name(f"{standing.prize} {contest.currency}") if standing.prize else ""


def table(results: ContestResults) -> list[list[str]]:
    """The headings and then the standings, for people to read."""

    def cell(entry: ContestEntry | None) -> str:
        return "–" if entry is None else "died" if entry.died else f"{entry.score:.2f}"

    contest = results.contest
    rounds = contest.rounds if len(contest.rounds) > 1 else ()
    rows = [
        ["Place", "Name", *(f"Round {n}" for n in rounds), "Total" if rounds else "Score", "DELAY", "Prize"]
    ]
    for each in results.standings:
        total = f"{each.total:.2f}" if rounds else cell(each.entries.get(1))
        scores = (cell(each.entries.get(n)) for n in rounds)
        rows.append(
            [
                str(each.place),
                each.name,
                *scores,
                total,
                str(settled_delay(each) or "–"),
                prize(contest, each),
            ]
        )
    return rows if contest.prize else [row[:-1] for row in rows]


def records(results: ContestResults) -> list[dict[str, Any]]:
    """The standings, for programs."""
    return [
        {
            "place": each.place,
            "name": each.name,
            **{
                f"round_{n}": each.entries[n].score if n in each.entries else None
                for n in results.contest.rounds
            },
            "total": each.total,
            "settled_delay": settled_delay(each),
            "prize": float(each.prize),
        }
        for each in results.standings
    ]


def rejected(results: ContestResults) -> list[list[str]]:
    return [[tidy_name(str(each.path)), tidy_name(each.reason)] for each in results.rejections]


def save_csv(path: Path, results: ContestResults) -> None:
    rows = records(results) or [{"place": None, "name": None}]
    exports.save_csv(path, [list(rows[0]), *(list(row.values()) for row in rows if row["place"])])


def save_page(path: Path, results: ContestResults) -> None:
    title = escape(tidy_name(results.contest.name))
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>",
        f"<p>SneeSnoo Snake. Seeds: {', '.join(map(str, results.contest.seeds))}.</p>",
        _html_table("standings", table(results)),
    ]
    if results.rejections:
        refused = ([Path(file).name, reason] for file, reason in rejected(results))
        parts += ["<h2>Rejected</h2>", _html_table("rejected", [["File", "Reason"], *refused])]
    files.write(path, "\n".join([*parts, f"<p>{PROOF}</p></html>\n"]))


def _html_table(kind: str, rows: Sequence[Iterable[str]]) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n"

    body = "".join(line("td", row) for row in rows[1:])
    return f'<table class="{kind}"><thead>{line("th", rows[0])}</thead>\n{body}</table>'
