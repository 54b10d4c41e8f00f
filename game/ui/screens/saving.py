"""A save whose failure needs no more than telling."""

from collections.abc import Callable
from typing import TypeVar

from game.errors import InputError, explain
from game.language import tr
from game.ui.app import App
from game.ui.screens.loading import after_save

_Result = TypeVar("_Result")


def save_then(app: App, what: str, job: Callable[[], _Result], then: Callable[[_Result], object]) -> None:
    future = app.background.save(job)

    def finish() -> None:
        try:
            result = future.result()
        except (OSError, InputError) as error:
            app.audio.play("error")
            app.toasts.show(tr("Not saved: {error}", error=explain(error) if isinstance(error, OSError) else error))
        else:
            then(result)

    after_save(app, what, future, finish)
