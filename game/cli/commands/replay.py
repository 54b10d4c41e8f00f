"""`mazerace replay`: watch a recorded race, or check it."""

from pathlib import Path

import click

from game.cli.exit_status import CHECK_FAILED
from game.cli.output import tell
from game.cli.paths import FILE
from game.cli.race_options import report_race
from game.kernels.engines import adaptive
from game.language import tr
from game.race.replay import Replay
from game.storage.saves.replay_files import load_replay


@click.command("replay")
@click.argument("file", type=FILE)
@click.option("--verify", is_flag=True, help="Rerun it with no window; status 1 if it ends differently.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, and quit after the race.")
def command(file: Path, verify: bool, as_json: bool) -> int | None:
    """Watch FILE, a race saved by `play --record`."""
    replay = load_replay(file, adaptive)
    race = replay.rerun()
    if drift := replay.drift(race):
        tell(tr("{file}: {drift}", file=file, drift=drift))
    if not verify:
        _watch(replay, file.name, drift, quit_after=as_json)
    if verify or as_json:
        report_race(race, as_json)
    return CHECK_FAILED if drift else None


def _watch(replay: Replay, name: str, drift: str | None, *, quit_after: bool) -> None:
    from game.ui.directors.replay import ReplayDirector
    from game.ui.launch import opened

    with opened() as app:
        director = ReplayDirector(app, replay, name)
        app.push(director.screen)
        if drift:
            app.toasts.show(drift.capitalize())
        app.run(until=lambda: quit_after and director.over)
