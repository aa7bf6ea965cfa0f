import pytest

from coverdisk.games.nibbler.content import stages
from coverdisk.games.nibbler.game import GAME
from coverdisk.games.nibbler.rules.constants import ARRIVING_TIME, CHEERING_TIME, HEIGHT, LIP
from coverdisk.games.nibbler.saves import progress
from coverdisk.games.nibbler.window import wording
from coverdisk.games.nibbler.window.screens.play import RiverPlay
from coverdisk.store import scores
from coverdisk.store.settings import settings_of

STILL = {"level": "custom", "snake_drift": 0, "rock_drift": 0, "plus_drift": 0}


def start(driver):
    driver.choose("Start")
    driver.press("left", "right")
    return driver.top


def play(driver, **options):
    driver.context("nibbler", play=True, **options)
    return start(driver)


def stroke(driver, *buttons, frames=6):
    """How far these buttons take Nibbles."""
    before = driver.top.match.snapshot().nibbles
    for down in (True, False):
        for button in buttons:
            driver.set(button, down)
        driver.wait(frames / 60 if down else 1 / 60, 1 / 60)
    after = driver.top.view.now.nibbles
    return pytest.approx((after.x - before.x, after.y - before.y), abs=1.01)


def clear_the_stage(driver):
    state = driver.top.match.state
    state.tally.pluses = driver.top.view.stretch.reach.goal - 1
    state.plus.x, state.plus.y, state.plus.lane = state.nibbles.x, state.nibbles.y, 0.5
    driver.wait(0.2)


def write_stage(name, text):
    path = stages.SHELF.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_keys_and_pad_swim_in_eight_directions_and_precision_halves_them(driver):
    play(driver, **STILL)
    assert stroke(driver, "left") == (-6, 0)
    assert stroke(driver, "d", "w") == (6, -6)
    assert stroke(driver, "pad_down") == (0, 6)
    assert stroke(driver, "lshift", "right") == (3, 0)
    driver.press("z")
    driver.wait(0.1)
    assert stroke(driver, "left") == (-3, 0)
    assert stroke(driver, "left") == (-6, 0)


def test_he_swims_to_the_pointer_while_the_button_is_held(driver):
    play(driver, **STILL)
    driver.point((400, 240))
    assert stroke(driver, "mouse_left", frames=70) == (50 - 80, 30 - stages.CLASSIC.start)


def test_play_waits_for_the_first_stroke_and_counts_down_after_a_pause(driver):
    driver.context("nibbler", play=True)
    driver.choose("Start")
    match = driver.top.match
    driver.press("z")
    driver.wait(3)
    assert match.ticks == 0
    driver.press("up")
    assert match.log[0, 0].tolist()[:2] == [0, -100]
    driver.press("p", "p")
    ticks = match.ticks
    driver.wait(1.5)
    assert match.ticks == ticks
    driver.wait(0.6)
    assert match.ticks > ticks


def test_the_result_says_how_he_lost_and_offers_to_play_again_or_quit(driver):
    game = play(driver, level="tough")
    driver.set("up", True)
    driver.until(lambda: game.match.outcome)
    assert [entry.outcome for entry in scores.top("nibbler", "tough")] == ["top"]
    driver.until(lambda: driver.top is not game)
    assert driver.top.title == "Hit the footbridge"
    assert "Quit" in driver.labels
    driver.set("up", False)
    driver.choose("Play again")
    assert driver.top.match.ticks == 0


def test_custom_remembers_its_values_and_restores_the_defaults(driver):
    driver.context("nibbler")
    driver.choose("Options", "Custom level")
    driver.focus("X movement")
    driver.press("right")
    stored = settings_of(GAME).load()
    assert (stored.level, stored.x_rate) == ("custom", 62)
    driver.choose("Restore the defaults")
    assert settings_of(GAME).load().x_rate == 60


def test_there_is_a_page_of_instructions(driver):
    driver.context("nibbler")
    driver.choose("How to play")
    assert "waterfall" in driver.labels[0]


def test_clearing_a_stage_saves_its_best_and_opens_the_next(driver):
    driver.context("nibbler")
    driver.choose("Journey")
    menu = driver.top
    driver.choose("2  Pebble Run")
    assert driver.top is menu
    driver.press("up", "return")
    game = start(driver)
    clear_the_stage(driver)
    assert progress.stored().load().stars == 3
    driver.wait((CHEERING_TIME + ARRIVING_TIME) / 60)
    assert game.view.stretch.name == "Pebble Run"
    driver.press("escape")
    driver.choose("Quit", "2  Pebble Run")
    assert driver.top.view.stretch.name == "Pebble Run"


def test_a_users_stage_appears_in_the_menu_and_reloads_when_saved(driver):
    driver.context("nibbler")
    driver.choose("Journey")
    write_stage("ditch.toml", "name = 'Ditch'\nrocks = 0")
    driver.wait(0.5)
    driver.choose("Ditch")
    first = start(driver)
    write_stage("ditch.toml", "name = 'Ditch'\nwidth = [3]")
    driver.wait(0.5)
    assert driver.top is first
    driver.press("escape")
    write_stage("ditch.toml", "name = 'Canal'\nwidth = [60]")
    driver.wait(0.5)
    assert (driver.top.view.stretch.name, driver.top.waiting) == ("Canal", True)


def test_a_stage_with_a_mistake_is_listed_with_its_cause(driver):
    write_stage("bad.toml", "name = 'Bad'\nroks = 2")
    driver.context("nibbler")
    driver.choose("Journey")
    driver.focus("bad.toml")
    driver.wait(0.3)
    assert "did you mean 'rocks'" in driver.top.list.focused.help


def test_making_a_stage_writes_a_file_that_loads(driver):
    driver.context("nibbler")
    driver.choose("Journey")
    driver.focus("Make a stage", "up")
    driver.press("return", "return")
    assert "My stage" in driver.labels
    assert stages.SHELF.load("my-stage").name == "My stage"


def test_a_friends_river_is_chosen_by_its_number(driver):
    driver.context("nibbler", seed=None)
    driver.choose("Endless river", "A river by its number")
    driver.type("4242")
    driver.press("return")
    game = start(driver)
    assert isinstance(game, RiverPlay)
    assert (game.match.options.mode, game.match.seed, game.again().match.seed) == ("endless", 4242, 4242)


def test_the_calculator_look_is_160_by_100_in_one_colour(driver):
    play(driver, mode="journey", stage="8", calculator=True)
    picture = driver.picture()
    assert len({tuple(pixel) for pixel in picture.reshape(-1, 3)[::7]}) == 2
    assert (picture == picture[::4, ::4].repeat(4, 0).repeat(4, 1)).all()


def test_the_front_screen_plays_the_first_stage_not_yet_cleared(driver, released):
    driver.context("nibbler")
    assert driver.labels[0] == "Play"
    driver.press("return")
    assert start(driver).view.stretch.name == "Witches' Cauldron"


def test_the_river_of_the_day_keeps_a_best_for_that_day(driver):
    driver.context("nibbler")
    home = driver.top
    driver.choose("River of the day")
    game = start(driver)
    game.match.state.score, game.match.state.lives, game.match.state.safe_left = 12, 1, 0
    driver.set("up", True)
    driver.until(lambda: driver.top is not game)
    driver.set("up", False)
    assert "Another river" not in driver.labels
    driver.choose("Quit")
    assert {mode: best and best.score for mode, best in home.bests.items()} == {
        "Journey": None,
        "River of the day": game.match.score,
        "Classic": None,
        "Endless river": None,
    }
    assert (
        wording.in_words(game.entry, scores.replay(game.entry))
        == "Hit the footbridge in reach 1, river of the day, Medium"
    )


def test_only_a_look_that_stars_have_opened_can_be_worn(driver, released):
    driver.context("nibbler")
    driver.choose("Looks", "Coral", "Rainbow")
    assert settings_of(GAME).load().skin == "coral"


def test_a_new_look_is_announced_with_the_stars_and_on_the_card_and_never_over_the_river(driver):
    game, news = play(driver, mode="journey"), []
    for _ in range(3):
        clear_the_stage(driver)
        news.append(game.view.news)
        assert not driver.app.toasts.waiting
        driver.until(lambda: not game.match.state.wait_left)
    assert news == ["", "New look for Nibbles: Coral", ""]
    game.match.state.lives, game.match.state.safe_left = 1, 0
    driver.until(lambda: driver.top is not game)
    assert "New look for Nibbles: Coral.\nChoose one under Looks, in the menu." in driver.labels


def test_a_banner_hides_nothing_above_the_waterfall(driver):
    driver.context("nibbler", play=True, mode="journey", stage="8")
    driver.choose("Start")
    view, canvas = driver.top.view, driver.app.display.canvas

    def picture():
        canvas.fill((0, 0, 0))  # in place of the river, whose flecks are random
        view._draw_words(canvas)
        return driver.picture()

    with_banner = picture()
    view.now.tick = 1000
    rows = (picture() != with_banner).any(axis=(0, 2)).nonzero()[0]
    assert rows.min() > LIP / HEIGHT * canvas.surface.height


@pytest.mark.parametrize("calculator", [False, True])
def test_each_set_piece_plays_and_the_source_is_seen_before_the_result(driver, calculator):
    path = write_stage("all.toml", "name = 'All'\ngoal = 3\nheron = true\njams = 1\nfalls = 2")
    driver.context(
        "nibbler",
        play=True,
        bot="expert",
        mode="journey",
        stage=str(path),
        level="tough",
        calculator=calculator,
    )
    game, heads = driver.top, []
    while not game.match.outcome:
        for _ in range(4):
            game.update(0.1)
        driver.frame()
        heads.append(game.view.stretch.head)
    assert list(dict.fromkeys(heads)) == ["footbridge", "fall", "spring"]
    driver.wait(2)
    assert (driver.top is game) != calculator
    if not calculator:
        driver.press("return")
        driver.wait(1.2)
    assert driver.top.title == "You reached the source!"


def test_a_file_from_elsewhere_earns_nothing_for_the_stage_whose_name_it_has(driver, tmp_path):
    (path := tmp_path / "16-the-source.toml").write_text("name = 'Short cut'")
    play(driver, mode="journey", stage=str(path))
    clear_the_stage(driver)
    assert driver.top.match.details["stars"] == [3]
    assert progress.stored().load().best == {}


@pytest.mark.parametrize(("stage", "outcome"), [("1", "cut"), ("pond", "finished")])
def test_leaving_keeps_a_game_and_leaving_the_last_cheer_keeps_the_win(driver, stage, outcome):
    write_stage("pond.toml", "name = 'Pond'")
    play(driver, mode="journey", stage=stage)
    clear_the_stage(driver)
    driver.press("escape")
    driver.choose("Quit")
    (entry,) = scores.recent()
    assert (entry.outcome, entry.score, entry.board) == (outcome, 1, None)
