from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import astuple, replace

import coverdisk
from coverdisk.core.rulebook import Played
from coverdisk.games.slam.bots.human import SKILLS
from coverdisk.games.slam.cabinet import in_words
from coverdisk.games.slam.content.ladder import rungs
from coverdisk.games.slam.content.personality import OPPONENTS, Personality
from coverdisk.games.slam.content.table import Bumper, Table
from coverdisk.games.slam.game import GAME
from coverdisk.games.slam.options import Options, options_on, resolve
from coverdisk.games.slam.saves import ladder
from coverdisk.games.slam.saves.boards import board
from coverdisk.store import scores
from rigs.slam import people
from rigs.slam.blind import Games, Loop
from rigs.slam.trials import win_rate


def test_the_ladder_runs_from_nerdy_ernie_to_killer_charlie_over_every_table():
    assert (rungs()[0].rival.name, rungs()[-1].rival.name) == ("Nerdy Ernie", "Killer Charlie")
    assert {rung.table.name for rung in rungs()} == {"Classic", "Shuttle", "Sluice", "Pinball", "Crossfire"}


def test_each_rival_has_a_figure_a_room_a_habit_and_words_of_their_own():
    rivals = [Personality("Plain"), *map(OPPONENTS.load, OPPONENTS.paths())]
    traits = [(who.figure, who.room, who.habit, *astuple(who.lines)) for who in rivals]
    assert all(len(set(trait)) == 8 for trait in zip(*traits, strict=True))


def test_a_users_file_cannot_stand_in_for_a_rung():
    OPPONENTS.save("killer-charlie", Personality("Killer Charlie", quickness=1))
    rungs.cache_clear()
    assert resolve(options_on(rungs()[-1])).opponent.quickness > 50


def test_each_rival_beats_the_one_below_on_the_plain_table():
    rivals = [rung.rival for rung in rungs() if not rung.table.obstacles]
    assert all(win_rate(above, below, 60) >= 0.65 for below, above in pairwise(rivals))


def test_a_novice_can_start_the_ladder_and_only_a_champion_can_finish_it():
    def wins(skill, rung):
        return people.record(skill, options_on(rungs()[rung]), range(60)).wins

    assert wins("novice", 0) >= 0.75
    assert wins("novice", 1) >= 0.25
    assert wins("novice", -1) == 0
    assert 0.2 <= wins("champion", -1) <= 0.6


def test_each_preset_of_the_human_beats_the_one_below():
    assert all(win_rate(f"human:{above}", f"human:{below}", 20) > 0.65 for below, above in pairwise(SKILLS))
    with pytest.raises(coverdisk.InputError, match="novice"):
        GAME.new(Options(), 1, ["human:wizard"])


@pytest.mark.parametrize("skill", SKILLS)
def test_the_human_answers_nothing_sooner_than_its_reaction_time(skill):
    def moves(shoot):
        match = GAME.new(Options(), 1, [f"human:{skill}", None])
        match.state.puck.x, match.state.puck.y = 0, 0.5
        for tick in range(200):
            if tick == 100 and shoot:
                match.state.puck.vx, match.state.puck.vy = 0.15, -3
            match.step()
        return match.log[100:, 0]

    assert np.flatnonzero((moves(True) != moves(False)).any(axis=1))[0] >= int(SKILLS[skill].reaction * 120)


@pytest.mark.parametrize("key", ["dozy-dora", "wall-wanda", "killer-charlie"])
def test_following_the_hint_pays(key):
    options = options_on(next(rung for rung in rungs() if rung.key == key))
    plain, hinted = (
        people.record("skilled", options, range(40), tactic).goal_share for tactic in ("", "hint")
    )
    assert hinted > plain


def test_a_blind_loop_wins_only_against_a_fixed_serve():
    loop = Loop(
        8, np.array([[2476, 3096], [9681, 8369], [1428, 8376], [984, 6946], [8833, 9432], [7715, 4104]])
    )
    fixed, varied = (Games(Options(varied_serve=on), range(30)).win_rate(loop) for on in (False, True))
    assert (fixed > 0.5, varied < 0.1) == (True, True)


@pytest.mark.parametrize("table", ["classic", "sluice"])
@pytest.mark.parametrize(
    "moves",
    [[[2867, 955], [6727, 1074]], [[5487, 570], [4543, 309]], [[5206, 400]]],
    ids=["sweep", "jiggle", "parked"],
)
def test_a_paddle_that_only_fills_the_goal_does_not_win(table, moves):
    assert Games(Options(table=table), range(60)).win_rate(Loop(4, np.array(moves))) < 0.1


@pytest.mark.parametrize(
    ("margin", "medal"), [(-3, None), (1, "bronze"), (2, "bronze"), (3, "silver"), (5, "gold")]
)
def test_a_medal_goes_by_the_best_margin(margin, medal):
    ladder.record(rungs()[0], margin)
    assert ladder.record(rungs()[0], min(margin, 1)).medal(rungs()[0]) == medal


def test_rungs_won_in_the_first_release_stay_won(released):
    ladder.record(rungs()[0], -7)
    climb = ladder.stored_climb().load()
    assert [rung.rival.name for rung in climb.won] == ["Nerdy Ernie", "Dozy Dora", "Banker Bill"]
    assert ladder.LadderProgress(beaten=7).open == rungs()


def test_wins_from_the_first_release_have_tables_of_their_own(released):
    boards = [entry.board for entry in scores.recent("slam") if entry.board]
    assert len(set(boards)) == 3
    assert all("fixed serve" in each for each in boards)


def test_only_like_is_ranked_with_like():
    def table_for(rival="opponent", **options):
        return board(Played(resolve(Options(**options)), [None, rival], "won"))

    assert table_for(table_angle=80, theme="club") == "Computer to 11"
    assert table_for(opp_quickness=1) == "Computer (quickness 1, aggression 50) to 11"
    assert table_for(top_speed=30, table="pinball") == "Computer to 11, on Pinball, top speed 30"
    assert table_for(opponent="dozy-dora", rival="learner") == "Dozy Dora to 11, learning"
    charlie = OPPONENTS.load("killer-charlie")
    assert table_for(opponent=replace(charlie, outfit="red")) == "Killer Charlie to 11"
    impostors = [
        table_for(opponent=replace(charlie, quickness=1)),
        table_for(opponent=replace(charlie, quickness=2)),
        table_for(opponent=Personality("Computer", reaction=390)),
        table_for(table=Table("Pinball", bumpers=(Bumper((0.3, 0.3)),))),
    ]
    assert len(set(impostors)) == 4
    assert all("#" in each for each in impostors)


@pytest.mark.parametrize(
    ("players", "points", "words"),
    [
        ([None, "opponent"], (11, 9), "Beat Hasty Hana 11–9 on Pinball"),
        ([None, "learner"], (2, 11), "Lost to Hasty Hana 2–11 on Pinball"),
        ([None, None], (2, 11), "Player 2 won 11–2 on Pinball"),
    ],
)
def test_a_stored_game_is_told_in_words(players, points, words):
    match = GAME.new(Options(opponent="hasty-hana", table="pinball"), 1, players)
    match.state.paddles[0].points, match.state.paddles[1].points = points
    entry = scores.add(match, "Ada")
    assert in_words(entry, scores.replay(entry)) == words
