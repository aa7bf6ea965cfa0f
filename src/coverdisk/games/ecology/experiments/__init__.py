"""Experiments from Python. A table is a dict of arrays, which `pandas.DataFrame` takes directly."""

from coverdisk.games.ecology.experiments.balancing import Balance, balance
from coverdisk.games.ecology.experiments.running import Result, begin, run
from coverdisk.games.ecology.experiments.sweeping import sweep
from coverdisk.games.ecology.experiments.tables import Table

__all__ = ["Balance", "Result", "Table", "balance", "begin", "run", "sweep"]
