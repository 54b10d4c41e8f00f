"""Find the subcommand, run it, and turn failures into a message and a status."""

import errno
import io
import os
import stat
import sys
from importlib import import_module

import click

from game.cli.exit_status import BAD_INPUT, INTERRUPTED, PIPE_CLOSED
from game.cli.output import tell
from game.errors import InputError, explain
from game.language import set_language, system_language, tr, translated
from game.language.catalogue import share_with_libraries

COMMANDS = (
    "play", "watch", "edit", "solve", "check", "convert", "generate", "draw", "simulate", "tournament", "starter",
    "race", "detour", "replay",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"game.cli.commands.{cmd_name}").command if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own_options = [name for option in self.get_params(ctx) for name in option.opts]
        if args and args[0] not in (*COMMANDS, *own_options) and _is_for_play(args[0]):
            args = ["play", *args]
        return super().parse_args(ctx, args)


def _is_for_play(word: str) -> bool:
    """Whether a first argument is for `play`: an option or a path. A bare unknown word is likely a mistyped command."""
    return not word.isalpha() or os.path.lexists(word)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mazerace")
@click.pass_context
def mazerace(context: click.Context) -> None:
    """Race a robot that keeps its right hand on the wall.

    With no command, open the title screen. `mazerace FILE` plays a level.
    """
    if context.invoked_subcommand is None:
        from game.ui.launch import run_screen
        from game.ui.menus.title import TitleScreen

        run_screen(TitleScreen)


def run(arguments: list[str] | None = None) -> int:
    """Run one command line and return its exit status. By default it is this process's."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    set_language(system_language())
    share_with_libraries()
    try:
        status = mazerace.main(arguments, prog_name="mazerace", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except click.Abort:
        return INTERRUPTED
    except SystemExit as error:
        # Click answers a closed pipe by exiting with 1, which here would say that a check failed.
        if error.code != 1:
            raise
        return PIPE_CLOSED
    except click.ClickException as error:
        # Translate now, since Click is about to turn the message into a plain string.
        vars(error)["message"] = translated(error.message)
        tell(tr("Error: {error}", error=error.format_message()))
        return BAD_INPUT
    except InputError as error:
        tell(tr("Error: {error}", error=error))
        return BAD_INPUT
    except OSError as error:
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        tell(tr("Error: {error}", error=explain(error)))
        return BAD_INPUT
    return status or 0


def _is_closed_pipe(error: OSError) -> bool:
    # Windows reports a closed pipe as "invalid argument". A bad file name gives the same error, but with a filename.
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)
