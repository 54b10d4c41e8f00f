"""Starting an Arcade run, which would take the place of one that has been put down."""

from collections.abc import Callable

from game.language import tr
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog
from game.ui.widgets.menu import Item


def start_run(under: Screen, first_heat: Callable[[], Screen]) -> None:
    app, in_hand = under.app, under.app.profile.saved_run.in_hand
    if not in_hand:
        app.push(first_heat())
        return
    words = tr("A run is waiting at heat {heat}. A new one takes its place.", heat=in_hand.run.brief.number)
    items = [Item(tr("Keep it")), Item(tr("Start a new run"), lambda: app.push(first_heat()))]
    app.push(Dialog(under, tr("Start again?"), words, items))
