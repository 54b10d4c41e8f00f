"""Text on the system's clipboard. pygame and pygame-ce reach it by different calls."""

from pygame import scrap

_TEXT = "text/plain;charset=utf-8"


def copied_text() -> str:
    if get_text := getattr(scrap, "get_text", None):
        return str(get_text())
    scrap.init()
    return (scrap.get(_TEXT) or b"").decode(errors="replace")


def copy_text(text: str) -> None:
    if put_text := getattr(scrap, "put_text", None):
        put_text(text)
    else:
        scrap.init()
        scrap.put(_TEXT, text.encode())
