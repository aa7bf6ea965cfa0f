import pytest

import coverdisk
from coverdisk.shell.screens.replays import PAGE, ReplayBrowser
from coverdisk.store import scores


def names_listed(browser):
    return [row.cells[1] for row in browser.list.rows if row.focusable and hasattr(row, "cells")]


@pytest.fixture
def browser(driver):
    for number in range(PAGE + 2):
        scores.add(coverdisk.new("slam" if number == 1 else "sneesnoo", seed=1), f"No. {number}")
    return driver.open(ReplayBrowser(driver.app))


def test_the_oldest_unranked_game_can_be_reached_and_deleted(driver, browser):
    driver.focus("Page")
    driver.press("right")
    assert names_listed(browser) == ["No. 1", "No. 0"]
    driver.press("end", "return")
    driver.choose("Delete", "Cancel")
    assert scores.count() == PAGE + 2
    driver.press("return")
    driver.choose("Delete", "Delete")
    assert (names_listed(browser), scores.count()) == (["No. 1"], PAGE + 1)


def test_a_filtered_page_shows_its_disk_and_deletes_only_itself(driver, browser):
    driver.press("left")
    assert names_listed(browser) == ["No. 1"]
    driver.focus("Delete this page")
    assert browser.list.focused.value == "1 game, 1 kB on disk"
    driver.choose("Delete this page", "Delete")
    assert (scores.count("slam"), scores.count()) == (0, PAGE + 1)
