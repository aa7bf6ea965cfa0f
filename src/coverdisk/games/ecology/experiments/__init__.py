"""Experiments from Python. A table is a dict of arrays, which `pandas.DataFrame` takes directly."""

from coverdisk.games.ecology.experiments.balance_search import Balance, balance
from coverdisk.games.ecology.experiments.parameter_sweep import Sweep, sweep
from coverdisk.games.ecology.experiments.single_run import RunResult, run
from coverdisk.games.ecology.experiments.sources import begin
from coverdisk.games.ecology.experiments.tables import Table

__all__ = ["Balance", "RunResult", "Sweep", "Table", "balance", "begin", "run", "sweep"]
