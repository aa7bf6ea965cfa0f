"""Slam for two agents, under the names that PettingZoo's users expect."""

from typing import Any

from pettingzoo.utils.conversions import parallel_to_aec

from coverdisk.envs.parallel import Duel


def parallel_env(**options: Any) -> Duel:
    return Duel("slam", **options)


def env(**options: Any) -> Any:
    """The same game, with the agents giving their actions in turn."""
    return parallel_to_aec(parallel_env(**options))
