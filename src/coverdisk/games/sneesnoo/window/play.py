"""A game of SneeSnoo in the window."""

from coverdisk.games.sneesnoo.options import Options
from coverdisk.games.sneesnoo.state import State
from coverdisk.games.sneesnoo.window.hands import BagHands
from coverdisk.shell.cabinet import Hands
from coverdisk.shell.screens.play import Play


class SnakePlay(Play[Options, State]):
    aim = (
        "Close the bag with the snake's head inside it. Round Snee is worth 1, and spiked Snoo is worth 4. "
        "Close it just beside the head and you are bitten; Snoo's fifth bite is fatal."
    )
    outro = 2.4

    def hands_for(self) -> Hands:
        return BagHands(self.visit.controls, self.view)

    def verdict(self) -> tuple[str, str]:
        details = self.match.details
        if self.match.outcome == "died":
            return (
                "The venom wins",
                "A fifth bite from Snoo ends the expedition, and its score is not recorded.",
            )
        words = (
            f"{details['bagged']} bagged and {details['dropped']} dropped. "
            f"DELAY settled at {details['settled_delay']}: the lower it is, the better you tracked."
        )
        unranked = "" if self.match.options.standard else " With these options the game is not ranked."
        return f"{self.match.score:.2f} snakes a minute", words + unranked

    def conclude(self) -> None:
        if self.match.outcome == "died":
            self.close()
            self.app.toasts.show(self.verdict()[1])
        else:
            super().conclude()
