"""Users' own walkers: what they are told, and what they may answer."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class OwnWalker:
    name: str
    begin: Callable[[], Callable[..., object]]
