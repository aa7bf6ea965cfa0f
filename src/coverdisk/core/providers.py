"""What the core needs from the layers above it. It imports none of them, so the package plugs them in."""

from collections.abc import Callable
from typing import Any

find_game: Callable[[str], Any]
"""`find_game(name)` gives that game. It is how a game is pickled."""
seat_user_bot: Callable[[str, Any, str, int], Any]
"""`seat_user_bot(game, options, name, seat)` gives the `UserBot` for a name like `module:function`."""
