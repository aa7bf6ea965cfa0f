"""Advice, tried on simulated players who have each fault and on one who has none."""

import re

import pytest

from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.study.advice import PlayCounts, advise
from coverdisk.games.sneesnoo.study.games import simulate
from coverdisk.games.sneesnoo.study.report import Report
from rigs.sneesnoo.faults import FAULTS, game_with

SEEDS = range(500, 505)


def faults(fault):
    return [each.fault for each in advise(PlayCounts.of(game_with(fault, seed)) for seed in SEEDS)]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_player_with_a_fault_is_told_of_it_in_at_most_two_pieces(fault):
    assert fault in faults(fault)
    assert len(faults(fault)) <= 2


def test_a_player_with_none_of_them_is_told_of_none():
    assert faults(None) == ["none"]


def test_a_player_who_is_bitten_everywhere_is_not_told_to_avoid_the_centre():
    assert "centre" not in faults("snatching")


def test_the_figures_in_the_advice_are_those_of_the_game():
    report = Report.of(game_with("centre", 500))
    bites = [each for each in report.closings if each.result == "bite"]
    central = sum(15 <= each.x < 63 and 4 <= each.y < 18 for each in bites)
    assert re.findall(r"\d+", dict(report.advice)["centre"]) == [str(central), str(len(bites))]
    assert 2 * central > len(bites)


def test_a_mouse_player_gets_no_advice_about_keys():
    games = (simulate("human:diagonals=0,taps=2", seed, Options(mouse=True)) for seed in SEEDS)
    assert not {each.fault for each in advise(map(PlayCounts.of, games))} & {
        "diagonals",
        "slowness",
        "trailing",
    }
