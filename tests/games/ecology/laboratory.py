"""Getting into the laboratory, and about it."""

from coverdisk.games.ecology.window.screens.lab import Lab


def enter(driver, **options):
    """The commands of a paused laboratory, past the briefing."""
    driver.context("ecology", play=True, **options)
    lab = driver.app.screens.find(Lab).commands
    lab.session.paused = True
    driver.press("return")
    return lab


def click_button(driver, lab, label):
    driver.click(next(area for button, area in lab.scene().buttons() if button.label == label).center)
