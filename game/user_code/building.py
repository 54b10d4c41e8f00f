"""Compiling a C, C++ or Java program, once, in a folder of its own."""

import atexit
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from game.errors import reason_for
from game.language import tr
from game.maze.walkers.user_walker import WalkerError, WalkerTimeoutError
from game.user_code.batch_programs import run_to_end
from game.user_code.processes import C_COMPILERS, CPP_COMPILERS, Processes, find_program
from game.user_code.source_files import C_SUFFIXES, HEADER_SUFFIXES, JavaSource, has_main, included_names, source_text

_SECONDS_TO_COMPILE: Final = 60
_MOST_LINES: Final = 30
_LONGEST_LINE: Final = 300
_QUICK_JVM: Final = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
)
"""A program is started for each maze, so starting quickly matters more than running quickly."""
_UTF8_JVM: Final = "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"
_OBJECT_FILE: Final = re.compile(r"[^\s:]*[/\\][\w-]+\.o\b")
"""A linker's messages name the compiler's temporary files, which differ from run to run."""


class BuildError(WalkerError):
    """The compiler refused the source."""


def build(main: Path, others: Sequence[Path], processes: Processes) -> tuple[str, ...]:
    """Compile `main` with those of the `others` that it needs. Returns a command, good until this process ends."""
    folder = Path(tempfile.mkdtemp(prefix="mazerace-build-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    build_language = _build_java if main.suffix.lower() == ".java" else _build_c
    try:
        return build_language(main, [path for path in others if path != main], folder, processes)
    except OSError as error:
        raise BuildError(
            tr("{name} could not be compiled:\n{errors}", name=main.name, errors=reason_for(error))
        ) from None


def files_beside(main: Path) -> list[Path]:
    """Those that a source file may need, when it is named on its own: its folder's, and its Java package tree's."""
    package = JavaSource.read(main).package if main.suffix.lower() == ".java" else ()
    folders = main.absolute().parents
    if package and folders[0].parts[-len(package) :] == package:
        root = folders[len(package)]
        return sorted(root.glob(f"{package[0]}/**/*.java"))
    return sorted(main.parent.iterdir())


def _build_c(main: Path, others: Sequence[Path], folder: Path, processes: Processes) -> tuple[str, ...]:
    """A source file is first linked in only if its header is included, so that a stray broken one does no harm."""
    headers = [path for path in others if path.suffix.lower() in HEADER_SUFFIXES]
    helpers = {path.name: path for path in reversed(others) if path.suffix.lower() in C_SUFFIXES and not has_main(path)}
    needed, included = [main], set[str]()
    for path in needed:  # The list grows as the loop finds more.
        included |= included_names(path)
        stems = {Path(name).stem for name in included}
        needed += [each for each in (*headers, *helpers.values()) if each.stem in stems and each not in needed]
    separate = [path for name, path in helpers.items() if name not in included]
    surely = [path for path in separate if path in needed]
    try:
        return _compile_c([main, *surely], headers, folder, processes)
    except BuildError as error:
        if surely == separate or not re.search("undefined (reference|symbol)", str(error), re.IGNORECASE):
            raise
    return _compile_c([main, *separate], headers, folder, processes)


def _compile_c(sources: list[Path], headers: list[Path], folder: Path, processes: Processes) -> tuple[str, ...]:
    """It runs in the main file's folder, so that its messages hold only the student's own paths."""
    home, program = sources[0].parent, folder / ("program.exe" if os.name == "nt" else "program")
    compiler = _tool(C_COMPILERS if all(path.suffix == ".c" for path in sources) else CPP_COMPILERS, sources[0])
    includes = dict.fromkeys(f"-I{os.path.relpath(path.parent, home)}" for path in headers)
    # A compiler takes a name that begins with - or @ for an option.
    names = [re.sub(r"^(?=[-@])", "./", os.path.relpath(path, home)) for path in sources]
    _run_compiler(sources[0], [compiler, "-w", *includes, *names, "-o", str(program), "-lm"], home, processes)
    return (str(program),)


def _build_java(main: Path, others: Sequence[Path], folder: Path, processes: Processes) -> tuple[str, ...]:
    """The sources are copied under the names that javac expects, since a download often has renamed them."""
    javac, java = _tool(["javac"], main), _tool(["java"], main)
    needed = [JavaSource.read(main)]
    spare = [JavaSource.read(path) for path in others if path.suffix.lower() == ".java"]
    spare.sort(key=lambda source: source.path.parent != main.parent)
    for source in needed:  # The list grows as the loop finds more.
        for other in spare:
            is_a_repeat = any(other.package == each.package and other.types & each.types for each in needed)
            if other.types & source.words and not is_a_repeat:
                needed.append(other)
    names = [Path(*source.package, source.file_name) for source in needed]
    for source, name in zip(needed, names, strict=True):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source_text(source.path).encode())
    # The usual way of joining strings with + takes tens of milliseconds to set up, at every start.
    options = [*(f"-J{option}" for option in (*_QUICK_JVM, *_UTF8_JVM)), "-XDstringConcat=inline", "-nowarn"]
    _run_compiler(main, [javac, *options, "-encoding", "UTF-8", "-d", ".", *map(str, names)], folder, processes)
    return java, *_QUICK_JVM, *_UTF8_JVM, "-cp", str(folder), needed[0].main_class


def _tool(names: Sequence[str], main: Path) -> str:
    if found := next(filter(None, map(find_program, names)), None):
        return found
    raise WalkerError(
        tr(
            "{name} needs {tool}, which is not installed here. Install it, and try again.",
            name=main.name,
            tool=names[0],
        )
    )


def _run_compiler(main: Path, words: list[str], folder: Path, processes: Processes) -> None:
    ended = run_to_end(main.name, words, b"", folder, _SECONDS_TO_COMPILE, processes)
    if isinstance(ended.fault, WalkerTimeoutError):
        raise BuildError(tr("{name} took too long to compile.", name=main.name))
    if ended.fault:
        lines = _OBJECT_FILE.sub("program.o", ended.errors or ended.output).splitlines()[:_MOST_LINES]
        errors = "\n".join(line[:_LONGEST_LINE] for line in lines) or ended.fault
        raise BuildError(tr("{name} could not be compiled:\n{errors}", name=main.name, errors=errors))
