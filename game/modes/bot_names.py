"""The built-in bots, by the names that `--bot` takes."""

from typing import Final

from game.errors import InputError
from game.language import tr
from game.modes.arcade.gambler import gambler
from game.race.bots import Bot, careless, human, idle, perfect, trapper

BOTS: Final[dict[str, Bot]] = {bot.__name__: bot for bot in (perfect, human, careless, trapper, gambler, idle)}


def bot_called(name: str) -> Bot:
    if name not in BOTS:
        raise InputError(
            tr("there is no bot called {name}; choose from {names}", name=repr(name), names=", ".join(BOTS))
        )
    return BOTS[name]
