"""The editor's pages for what can be done to a world, at once or at set steps."""

from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any

from coverdisk.core.errors import InputError
from coverdisk.core.options import Schema, change
from coverdisk.games.ecology.content.events import Deeds, TimedEvent
from coverdisk.games.ecology.window.screens.editor.pages import Pages, Rows, label_for
from coverdisk.shell.widgets.forms import form
from coverdisk.shell.widgets.rows import Button, Note, Row

_NUMBERS = {"place": "count", "introduce": "count", "cull": "to", "hunt": "count"}


class EventPages(Pages):
    def events(self) -> list[Row]:
        rows: list[Row] = [
            self.link(label_for(name), partial(self._event, name), _when(event), str(event))
            for name, event in self.scenario.events.items()
        ]
        return [*rows, Note("To add one, place, cull or hunt a species, or bring in an allele.", size=21)]

    def deed(self, kind: str, deed: Schema) -> Rows:
        """A page on which to set a deed's number, and then do it or make an event of it."""

        def apply(changes: Mapping[str, Any]) -> None:
            nonlocal deed
            deed = change(deed, changes)

        def do() -> None:
            self.commands.do(change(Deeds(), {kind: deed}))
            self.app.toasts.show(f"{deed}.")
            self.go_back()

        def schedule(step: str) -> None:
            event, now = change(TimedEvent(), {kind: deed, "at": step}), self.commands.world.tick
            if event.at <= now:
                raise InputError(f"the world is at step {now:,} already")
            name = next(name for n in count(1) if (name := f"{kind}_{n}") not in self.scenario.events)
            self.put(f"events.{name}", event)
            self.go_back()
            self.open(label_for(name), partial(self._event, name))

        def ask() -> None:
            self.ask_number("At which step?", (self.commands.world.tick // 1000 + 1) * 1000, schedule)

        return lambda: [
            *form(self.app, lambda: deed, apply, [_NUMBERS[kind]]),
            Button("Do it now", do),
            Button("Make it an event", ask, help="It then happens at a set step, or again and again."),
        ]

    def _event(self, name: str) -> list[Row]:
        path, event = f"events.{name}", self.scenario.events[name]
        numbers = (
            self.fields(f"{path}.{kind}", [key]) for kind, key in _NUMBERS.items() if getattr(event, kind)
        )
        return [
            Button("Do it now", lambda: self.commands.do(self.scenario.events[name]), help=str(event)),
            *(row for rows in numbers for row in rows),
            *self.fields(path, ("at", "every", "until", "chance", "marked")),
        ]


def _when(event: TimedEvent) -> str:
    if not event.chance:
        return "off"
    return f"every {event.every:,}" if event.every else f"at {event.at:,}"
