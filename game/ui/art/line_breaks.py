"""Where a line may end: at a space, or beside a Chinese character, unless that would strand its punctuation."""

from unicodedata import east_asian_width

_NEVER_FIRST = frozenset("，。、；：？！）》〉」』】〕”’…—·％～,.;:?!)]}%")
_NEVER_LAST = frozenset("（《〈「『【〔“‘([{")


def is_wide(char: str) -> bool:
    """Whether it fills a square, as Chinese characters and their punctuation do."""
    return east_asian_width(char) in ("W", "F")


def first_line(text: str, room: int) -> str:
    """The longest start of `text`, of `room` characters at most, that may end a line. With none, as much as fits."""
    for end in range(room, 0, -1):
        if _may_break(text[end - 1], text[end]):
            return text[:end].rstrip() or text[:room]
    return text[:room]


def _may_break(before: str, after: str) -> bool:
    if after == " ":
        return True
    return (is_wide(before) or is_wide(after)) and after not in _NEVER_FIRST and before not in _NEVER_LAST
