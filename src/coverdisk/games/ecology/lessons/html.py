"""Pages that stand alone, and open and print in any browser. Text that goes in stays text."""

import base64
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, TypeAlias
from xml.etree.ElementTree import Element, tostring

from coverdisk.store.exports import plot_bytes

Content: TypeAlias = Element | str | None

_NOTHING_RUNS_OR_LOADS: Final = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE: Final = """
@page { margin: 15mm }
body { font: 11pt/1.4 system-ui, sans-serif; color: #181828; background: white; max-width: 190mm;
       margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
@media print { body { margin: 0; padding: 0; max-width: none } }
h1 { font-size: 20pt; margin: 0 0 .2em }
h2 { font-size: 13pt; margin: 1.2em 0 .4em; border-bottom: 2px solid #7a4bc4 }
h3 { font-size: 11pt; margin: 1em 0 .3em }
h1, h2, h3 { break-after: avoid }
p { margin: .35em 0; white-space: pre-wrap }
li, tr, figure { break-inside: avoid }
li { margin-bottom: .6em }
figure { margin: .4em 0 }
img { width: 100% }
table { border-collapse: collapse; width: 100%; margin: .4em 0 }
th, td { border: 1px solid #bbb; padding: .2em .5em; text-align: left; vertical-align: top }
th { background: #f1edf8 }
th:first-child, td:first-child { width: 20% }
.aside { color: #555; font-size: 9.5pt }
.question { font-weight: 600 }
.answer, .teacher { border-left: 3px solid #7a4bc4; padding-left: .7em }
.teacher { border-color: #009e73; background: #edf8f3 }
.line { border-bottom: 1px solid #888; height: 1.9em }
.choice { display: inline-block; margin-right: 1.5em }
"""


def tag(name: str, /, *contents: Content, **attributes: str) -> Element:
    """`name` may end in a class, as in `p.aside`. Empty contents are left out."""
    name, _, style = name.partition(".")
    element = Element(name, attributes | ({"class": style} if style else {}))
    for content in contents:
        if isinstance(content, Element):
            element.append(content)
        elif content and len(element):
            element[-1].tail = (element[-1].tail or "") + content
        elif content:
            element.text = (element.text or "") + content
    return element


def words(name: str, text: str) -> Element | None:
    """An element of someone's own words, in whichever direction they are written, unless there are none."""
    return tag(name, text, dir="auto") if text else None


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Element:
    body = (tag("tr", *(tag("td", str(cell), dir="auto") for cell in row)) for row in rows)
    return tag("table", tag("thead", tag("tr", *(tag("th", each) for each in headings))), tag("tbody", *body))


def picture(draw: Callable[[], Any], description: str) -> Element:
    """`draw` makes a Matplotlib figure."""
    source = f"data:image/svg+xml;base64,{base64.b64encode(plot_bytes(draw, 'svg')).decode()}"
    return tag("figure", tag("img", src=source, alt=description))


def page(title: str, *body: Content) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", **{"http-equiv": "Content-Security-Policy", "content": _NOTHING_RUNS_OR_LOADS}),
        tag("title", title),
        tag("style", _STYLE),
    )
    document = tag("html", head, tag("body", *body), lang="en")
    return f"<!DOCTYPE html>\n{tostring(document, 'unicode', method='html')}\n"
