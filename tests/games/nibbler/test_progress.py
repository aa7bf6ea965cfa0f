from msgspec.structs import replace

import coverdisk
from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.saves import progress
from coverdisk.games.nibbler.saves.progress import Best
from coverdisk.games.nibbler.window import wording
from coverdisk.store import scores

JOURNEY = stages.journey()
FIRST = "01-mill-meadow"


def clear(name, level="easy", score=1, seconds=1, stage=None, **slips):
    """Returns the skins that it opened."""
    state = coverdisk.new("nibbler").snapshot()
    vars(state.tally).update(score=score, **slips)
    state.tick = 60 * seconds
    return progress.record(name, stage or JOURNEY[name], level, state)


def saved():
    return progress.stored().load()


def test_progress_keeps_the_best_of_each_figure():
    assert saved().reached == 1
    clear(FIRST, score=30, seconds=50, crashes=1, missed=2)
    clear(FIRST, score=20, seconds=40, missed=1)
    assert saved().on(FIRST, JOURNEY[FIRST], "easy") == Best(stars=2, score=30, seconds=40)
    assert (saved().on(FIRST, JOURNEY[FIRST], "tough"), saved().reached) == (None, 2)
    clear("mine", stage=stages.CLASSIC)
    assert (saved().reached, saved().stars) == (2, 2)
    clear("16-the-source")
    assert saved().reached == 16


def test_an_edited_stage_has_results_of_its_own_and_adds_no_stars():
    trivial = replace(JOURNEY[FIRST], goal=1)
    clear(FIRST, seconds=2, stage=trivial)
    assert (saved().stars, saved().reached) == (0, 2)
    clear(FIRST, seconds=20, missed=1)
    assert saved().on(FIRST, JOURNEY[FIRST], "easy") == Best(2, 1, 20)
    assert saved().on(FIRST, trivial, "easy") == Best(3, 1, 2)


def test_each_stage_counts_at_its_best_level_and_the_total_opens_skins():
    opened = [clear(name) for name in JOURNEY]
    assert {number: skins for number, skins in enumerate(opened, 1) if skins} == {
        2: ["coral"],
        5: ["tiger"],
        9: ["moonlight"],
        13: ["gold"],
        16: ["rainbow"],
    }
    assert clear(FIRST, "tough") == []
    assert saved().stars == progress.all_stars() == 48


def test_stars_of_the_first_release_stay(released):
    before, name = saved(), "08-heron-island"
    assert (before.reached, before.stars_on(name, JOURNEY[name], "medium")) == (9, 3)
    assert before.stars_on("my-stage", stages.SHELF.load("my-stage"), "medium") == 2
    clear(name, "medium", seconds=60, crashes=1, missed=1)
    assert (saved().stars, saved().stars_on(name, JOURNEY[name], "medium")) == (before.stars, 3)
    assert saved().on(name, JOURNEY[name], "medium").seconds == 60


def test_journey_scores_of_the_first_release_have_tables_of_their_own(released):
    (old,) = (board for board in scores.boards(GAME) if "journey" in board)
    assert wording.board_title(old).startswith("Journey of version 0.1: ")
    (entry,) = scores.top("nibbler", old)
    assert " at " in wording.in_words(entry, scores.replay(entry))
