"""Names that files and options use, for where a screen shows one."""

from game.language.message import tr

_TERMS = {
    message: message
    for message in (
        *(tr("easy"), tr("normal"), tr("hard"), tr("expert")),
        *(tr("garden"), tr("tomb"), tr("glacier"), tr("foundry")),
        *(tr("right-hand"), tr("left-hand"), tr("pledge"), tr("tremaux"), tr("random"), tr("shortest"), tr("twins")),
        *(tr("escaped"), tr("dead"), tr("trapped"), tr("gave-up"), tr("crashed"), tr("timed-out")),
        *(tr("forward"), tr("corner"), tr("left"), tr("right"), tr("back"), tr("seek"), tr("up"), tr("down")),
        *(tr("north"), tr("east"), tr("south"), tr("west")),
        *(tr("start"), tr("place"), tr("mirror")),
        *(tr("retry"), tr("pause")),
        *(tr("sprint"), tr("trap"), tr("boss")),
        *(tr("title"), tr("author"), tr("hint"), tr("rival"), tr("pace"), tr("speed"), tr("blocks"), tr("fog")),
        *(tr("theme"), tr("robot"), tr("human"), tr("trapper"), tr("perfect")),
    )
}


def term(name: str) -> str:
    """The name as a message. A name that is not the game's own, such as a user's walker's, is left as it is."""
    return _TERMS.get(name, name)
