"""`mazerace play`: race, in a window or headless."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click

from game.cli.exit_status import BAD_INPUT
from game.cli.level_options import level_options, parse_position, read_level, refuse_without_files, subject_of
from game.cli.maze_options import MazeChoice, advise, maze_options, walker_option
from game.cli.output import tell
from game.cli.paths import FILE, LEVEL, force_option, refuse_overlap
from game.cli.race_options import blocks_option, bot_option, difficulty_option, report_race, speed_option
from game.episodes.policies import Policy
from game.errors import InputError
from game.formats import AmbiguousError, ReadOptions
from game.kernels.engines import adaptive, engine_for
from game.language import tr
from game.maze.grid import Position
from game.maze.level import MOST_BLOCKS
from game.maze.time_estimates import seconds_to_generate
from game.maze.walkers.walking import Walker
from game.race.replay import Replay
from game.storage.files.atomic_write import holds_data
from game.storage.files.overwrite_rule import UNFINISHED, check_replaceable, signature, signed
from game.storage.files.zips import is_zip, on_disk
from game.storage.keys_file import KeyStroke, read_keys
from game.storage.packs import levels_to_play
from game.storage.saves.file_answers import LevelSource, Readings
from game.storage.saves.replay_files import holds_replay, load_replay, save_replay
from game.system.interrupts import stops_as_interrupts, uninterrupted
from game.ui.app import App
from game.ui.headless import drive, save_screenshot
from game.ui.input.buttons import scancodes
from game.ui.launch import opened
from game.ui.play.heat import Heat
from game.ui.play.pilots import BotPilot, Pilot, PolicyPilot
from game.ui.playlist import Entry, Playlist, RaceSetup, file_entry, ghost_entry, level_entry, play_pack, random_entries
from game.ui.screens.load_error import LoadErrorScreen
from game.ui.screens.loading import finish_loading
from game.ui.seeds import generated_level
from game.user_code.finding import files_of


@click.command("play", short_help="Race on a level, a pack, a replay or a random maze.")
@click.argument("level", type=LEVEL, required=False)
@difficulty_option("the one in the settings; easy when headless")
@click.option("--record", type=FILE, help="Save the last finished race as a replay.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, and quit after the race.")
@click.option("--headless", is_flag=True, help="No window, sound, waiting or saved data.")
@bot_option(None, "perfect when headless")
@click.option("--keys", type=FILE, help="Headless: post the keys in FILE, from lines like `0.25 down right`.")
@click.option(
    "--seconds", type=click.FloatRange(0, 1e9), metavar="S", help="Headless: stop this long after the signal."
)
@click.option("--screenshot", type=FILE, help="Headless: save the last frame as a PNG.")
@speed_option
@blocks_option
@click.option(
    "--block", type=parse_position, multiple=True, metavar="R,C", help="Set a block there, and skip the plan."
)
@force_option
@walker_option
@maze_options
@level_options
def command(
    level: str | None,
    difficulty: str | None,
    record: Path | None,
    as_json: bool,
    headless: bool,
    bot: str | Policy | None,
    keys: Path | None,
    seconds: float | None,
    screenshot: Path | None,
    speed: float | None,
    blocks: int | None,
    block: tuple[Position, ...],
    force: bool,
    walker: Walker | None,
    generated: MazeChoice,
    reading: ReadOptions,
) -> int | None:
    """Race on LEVEL, on each level of a folder or a zip, against the ghost of a replay, or on a random maze."""
    if not headless and (keys or screenshot or seconds is not None):
        raise InputError(tr("--keys, --seconds and --screenshot go with --headless"))
    if keys and bot:
        raise InputError(tr("--keys and --bot both drive the player; give one of them"))
    if seconds is not None and math.isnan(seconds):
        raise InputError(tr("--seconds needs a number, such as 1.5"))
    is_pack = bool(level and (Path(level).is_dir() or is_zip(Path(level))))
    if (record or screenshot) and is_pack:
        raise InputError(tr("--record and --screenshot hold one race each; name one level, not a folder or a zip"))
    if len(block) > (most := MOST_BLOCKS if blocks is None else blocks):
        raise InputError(
            tr(
                "--block is given {count} times, and the race allows {most}; leave some out",
                count=len(block),
                most=most,
            )
        )
    refuse_overlap(
        [record, screenshot], [level, keys, bot.path if isinstance(bot, Policy) else None, *files_of([walker])]
    )
    if not level:
        refuse_without_files(reading)
    strokes = read_keys(keys, scancodes()) if keys else []
    seed = generated.seed_beside(level)
    if headless and not level:
        # Headless there is no loading screen, so any advice about a long wait is printed.
        engine_for(seconds_to_generate(generated.recipe), advise)
    entries = (
        _file_entries(level, reading, asking=not (headless or as_json))
        if level
        else _generated_entries(generated, seed)
    )
    if isinstance(entries, list):
        first = entries[0]
    else:
        first = next(entries := iter(entries))
        entries = chain([first], entries)
    if record:
        check_replaceable(record, partial(_is_replay_of, first), tr("a replay of this maze"), force=force)
    if screenshot:
        piped = first.load().maze if level and not first.path else None
        mazes = subject_of(level, reading, piped) if level else (generated.recipe, seed, generated.index)
        maker = signature("play --screenshot", mazes)
        check_replaceable(screenshot, signed(maker), tr("a screenshot of this maze"), force=force)
    pilot: Pilot | None = None
    if isinstance(bot, Policy):
        pilot = PolicyPilot(bot)
    elif bot or (headless and not keys):
        pilot = BotPilot(bot or "perfect", seed, seen_planning=not headless)
    setup = RaceSetup(difficulty, walker, pilot, seed, speed, blocks, block or None, scripted=headless)
    with stops_as_interrupts() if record or screenshot else nullcontext(), opened(headless=headless) as app:
        if headless or as_json:
            heats = _race_each(app, entries if level else islice(entries, 1), setup, strokes, seconds, headless)
        else:
            heats = _play_freely(app, entries, setup, alone=not is_pack)
        status = None
        for heat in heats:
            if not heat:
                status = BAD_INPUT
                continue
            with ExitStack() as each_of:  # The callbacks run last first, and each runs even if another fails.
                if headless or as_json:
                    each_of.callback(report_race, heat.race, as_json)
                if screenshot:
                    each_of.callback(save_screenshot, app, screenshot, maker)
                if record:
                    each_of.callback(_record, heat, record, headless, force)
    return status


def _replay_in(path: Path) -> Replay | None:
    with suppress(InputError):
        return load_replay(path, adaptive) if holds_data(path) else None
    return None


def _is_replay_of(entry: Entry, path: Path) -> bool:
    if not (old := _replay_in(path)):
        return False
    with suppress(AmbiguousError):  # The window will ask how to read the level, and `_record` compares the mazes again.
        return old.course.maze == entry.load().maze
    return True


def _record(heat: Heat, path: Path, headless: bool, force: bool) -> None:
    # Headless, a race is cut short on purpose, by --seconds.
    if holds_data(path) and not (heat.race.result or (headless and heat.race.tick)):
        tell(tr("Note: no race was finished, so {path} is left as it was.", path=path))
        return
    with uninterrupted():
        old, objection = _replay_in(path), ""
        if old and old.outcome.result and not heat.race.result:
            objection = UNFINISHED
        elif old and old.course.maze != heat.course.maze and not force:  # The player went on to another maze.
            objection = tr("is left as it was, because it is a replay of another maze.")
        save_replay(path, heat.recording(), objection)
    if not headless:
        tell(tr("The race is saved in {path}.", path=path))


def _play_freely(app: App, entries: Iterable[Entry], setup: RaceSetup, *, alone: bool) -> Iterator[Heat | None]:
    if isinstance(entries, list):
        playlist = play_pack(app, entries, setup)
    else:
        (playlist := Playlist(app, entries, setup)).play_next()
    finish_loading(app)
    if not app.screens:
        return
    if alone and isinstance(playlist.screen, LoadErrorScreen):
        raise playlist.screen.error
    try:
        app.run()
    except (KeyboardInterrupt, Exception):
        yield playlist.heat  # Yielded so that --record still saves the race.
        raise
    if playlist.heat or not playlist.showing_guess():  # Closing the window on a guess that reads well is no error.
        yield playlist.heat


def _race_each(
    app: App,
    entries: Iterable[Entry],
    setup: RaceSetup,
    strokes: list[KeyStroke],
    seconds: float | None,
    headless: bool,
) -> Iterator[Heat | None]:
    """One race on each entry. None stands for an entry that could not be raced."""
    for entry in entries:
        playlist = Playlist(app, [entry], setup)
        playlist.play_next()
        finish_loading(app)
        if not app.screens:
            return
        if isinstance(playlist.screen, LoadErrorScreen):
            tell(tr("Error: {error}", error=playlist.screen.error))
        elif playlist.heat:
            course = playlist.heat.course
            for note in filter(None, (*course.level.notes, course.notice)):
                tell(tr("Note: {name}: {note}", name=entry.name or course.level.title, note=note))
            try:
                if headless:
                    drive(app, playlist, strokes, seconds)
                else:
                    app.run(until=playlist.showing_result)
            except KeyboardInterrupt:
                if playlist.heat.race.result:
                    yield playlist.heat  # Yielded so that --record still saves the race.
                raise
        yield playlist.heat
        if not app.screens:
            return
        app.dismiss(app.screens[0])
        app.controls.release_all()


def _file_entries(level: str, reading: ReadOptions, *, asking: bool) -> Iterable[Entry]:
    path = Path(level)
    if holds_replay(path):
        refuse_without_files(reading)
        return [ghost_entry(path.name, load_replay(path, adaptive))]
    if path.is_dir() or is_zip(path):
        if not (paths := levels_to_play(path)):
            raise InputError(tr("{level}: there are no level files in this folder", level=level))
        return [file_entry(each, reading) for each in paths]
    if not on_disk(path).is_file():
        return [level_entry(level, read_level(level, reading))]
    # Read now, so that a bad file is reported before any window opens. The window asks about an ambiguous file.
    source = LevelSource(path, reading)
    with suppress(AmbiguousError) if asking else nullcontext():
        source.load(Readings())
    if asking or not source.siblings():
        return [file_entry(path, reading)]
    return [file_entry(path, each) for each in (replace(reading, maze=1), *source.siblings())]


def _generated_entries(generated: MazeChoice, seed: int) -> Iterable[Entry]:
    recipe, index, remembered = (
        generated.recipe,
        generated.index,
        generated.seed is not None or generated.index is not None,
    )
    if index is None:
        return random_entries(seed, recipe, remembered=remembered)
    asked_for = Entry("", partial(generated_level, recipe, seed, index), remembered=remembered)
    return chain([asked_for], random_entries(seed, recipe, index + 1, remembered=remembered))
