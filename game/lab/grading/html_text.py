"""Building a page in which every string is shown as text, unless it was made here as `Html`."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Final

from game.errors import printable
from game.language import current_language, translated

_STYLE: Final = """
body { font: 16px/1.5 system-ui, sans-serif; color: #23202f; background: #fff; max-width: 54rem; margin: 2rem auto;
  padding: 0 1rem; overflow-wrap: anywhere }
h1 { margin-bottom: 0 } h2 { margin-top: 2rem; font-size: 1.2rem } h3 { margin-bottom: 0; font-size: 1rem }
.score { font-size: 1.25rem; margin-top: .25rem }
.mistake, .success { border-left: 5px solid #c8202f; background: #fdf3f3; padding: .5rem 1rem; margin: 1rem 0 }
.success { border-color: #12793b; background: #f0f9f2 }
.mistake h3, .mistake p { margin: .25rem 0 }
.pair { display: flex; flex-wrap: wrap; gap: 1rem } figure { flex: 1 1 16rem; max-width: 26rem; margin: 0 }
figcaption { text-align: center; font-weight: 600 }
.maze { position: relative } .maze svg { display: block; width: 100%; height: auto }
.maze svg + svg { position: absolute; inset: 0 }
pre { background: #f3f2f7; padding: .75rem; white-space: pre-wrap; line-height: 1.3 }
table { border-collapse: collapse } th, td { text-align: left; padding: .3rem .8rem; border-bottom: 1px solid #dddae6 }
td:first-child { min-width: 5rem } th { white-space: nowrap }
"""
_POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'"


class Html(str):
    """Markup, which is not escaped again."""


def _markup(parts: Iterable[str]) -> str:
    return "".join(part if isinstance(part, Html) else escape(printable(translated(part))) for part in parts)


def tag(name: str, *parts: str, **attributes: str) -> Html:
    """Write `class_` for `class`."""
    spelled = "".join(f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items())
    return Html(f"<{name}{spelled}>{_markup(parts)}</{name}>\n")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    lines = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("tr", *(tag("th", cell) for cell in header)), *lines)


def document(title: str, parts: Iterable[str]) -> str:
    """A page that needs no other file, and can run no script."""
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">{tag("title", title)}<style>{_STYLE}</style>'
    )
    language = current_language().replace("_", "-")
    body = tag("body", tag("h1", title), *parts)
    return f'<!DOCTYPE html>\n<html lang="{language}"><head>{head}</head>\n{body}</html>\n'
