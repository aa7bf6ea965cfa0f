"""Gymnasium's ids for the games. Importing Gymnasium is slow, so this waits until someone else does."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from coverdisk import catalogue


def register() -> None:
    """Add the ids now if Gymnasium has been imported, and otherwise as soon as it is."""
    if "gymnasium" in sys.modules:
        _add_ids(sys.modules["gymnasium"])
    else:
        sys.meta_path.insert(0, _Watcher())


def _add_ids(gymnasium: ModuleType) -> None:
    for name, (env_id, max_steps) in catalogue.ENVIRONMENTS.items():
        if env_id not in gymnasium.registry:
            gymnasium.register(
                env_id,
                entry_point="coverdisk.envs.single:GameEnv",
                vector_entry_point="coverdisk.envs.vector:GameVectorEnv",
                max_episode_steps=max_steps,
                kwargs={"game": name},
            )


class _Watcher:
    """An import hook that leaves the finding to the others, and acts once Gymnasium has loaded."""

    _searching = False

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "gymnasium" or self._searching:
            return None
        self._searching = True
        try:
            spec = find_spec(name)
        finally:
            self._searching = False
        if spec is not None:
            self._loader: Any = spec.loader
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind of module will do."""

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        _add_ids(module)
