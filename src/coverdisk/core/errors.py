"""The two ways in which a request fails. Their messages are written for the user to read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from numbers import Real


class InputError(ValueError):
    """An option, file or argument cannot be used. A command exits with status 2."""


class CheckError(Exception):
    """The input was well formed, and did not pass a check. A command exits with status 1."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a wrong name, with the nearest right one or else all of them."""
    names = list(known)
    nearest = get_close_matches(name.lower(), names, n=1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(names) or 'none'}"
    return InputError(f"unknown {kind} {name[:60]!r}; {hint}")


def whole(number: object, name: str) -> int:
    """A count from a caller, who may have written it as `1e4`."""
    if isinstance(number, Real) and (value := float(number)).is_integer() and value >= 0:
        return int(value)
    raise InputError(f"{name} must be a whole number from 0, not {number!r}")


def sentence(error: Exception) -> str:
    """A message as the window shows it. One that starts with a file or a key keeps its spelling."""
    text = str(error)
    text = text[0].upper() + text[1:] if text.partition(" ")[0].isalpha() else text
    return text if text.endswith((".", "?")) else f"{text}."


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put `place`, usually a file, in front of any error from the block, the system's included."""
    try:
        yield
    except (InputError, CheckError) as error:
        raise type(error)(f"{place}: {error}") from error
    except OSError as error:
        raise InputError(f"{place}: {error.strerror or error}") from error
