"""Which of a student's files is the one to run, and how."""

import os
import re
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

from game.lab.grading.exports import HandIn
from game.language import tr
from game.system.installation import python_command
from game.user_code.building import files_beside
from game.user_code.finding import RUN
from game.user_code.processes import find_program
from game.user_code.source_files import COMPILED_SUFFIXES, HEADER_SUFFIXES, first_bytes, has_main

_SOURCE_SUFFIXES: Final = (".py", *COMPILED_SUFFIXES)
_NO_ONES_WORK: Final = ("", ".txt", ".md", ".csv", ".json", ".html", ".ini", ".db", ".class", ".o", *HEADER_SUFFIXES)
"""A loose file with one of these suffixes is the teacher's or a compiler's, and gets no row."""
_TEST_WORDS: Final = {"test", "tests", "tester", "testing", "unittest", "conftest"}
_SPARE_WORDS: Final = {"old", "backup", "bak", "copy", "draft", "scratch", "example", "starter", "setup"}
_MAIN_WORDS: Final = {"main", "walker", "mouse", "trail", "solution"}
_TEST_LIBRARY: Final = re.compile(rb"^\s*(import|from|#\s*include)\b.*\b(unittest|pytest|junit|gtest)\b", re.MULTILINE)
_FILES_NAMED: Final = 5


@dataclass(frozen=True)
class Submission:
    name: str
    walker: str | None
    """As for --walker. None if nothing in it can be run."""
    student: str
    hand_in: HandIn | None = None
    """None for a walker that was named by itself, and not by its file."""
    main: Path | None = None
    """The file to run or compile."""
    helpers: Sequence[Path] = ()
    """The other files that `main` may be compiled with."""

    @classmethod
    def named(cls, walker: str) -> "Submission":
        return cls(walker, walker, walker)

    @classmethod
    def of_file(cls, path: Path, *, trails: bool) -> "Submission | None":
        """None unless it is plainly a walker."""
        if not (walker := _walker_in(path, trails, among_strangers=True)):
            return None
        hand_in = HandIn(path.as_posix(), path.stem, path.parent, (path,), (path,), is_loose=True)
        return cls(hand_in.name, walker, path.stem, hand_in, path, files_beside(path))

    @property
    def student_id(self) -> str:
        return self.hand_in.student_id if self.hand_in else ""

    @property
    def is_unpacked(self) -> bool:
        return bool(self.hand_in and self.hand_in.is_unpacked)

    @property
    def is_exported(self) -> bool:
        return self.is_unpacked or bool(self.student_id)

    @property
    def own_file(self) -> str:
        """What the student calls the file that is run."""
        return self.main.relative_to(self.hand_in.folder).as_posix() if self.main and self.hand_in else ""

    def why_nothing_runs(self) -> str:
        assert self.hand_in
        names = [path.name for path in self.hand_in.files]
        found = ", ".join(names[:_FILES_NAMED]) + (", ..." if len(names) > _FILES_NAMED else "")
        return self.hand_in.damage or tr(
            "{name} holds nothing that can be run: no Python, and no C, C++ or Java with a main. Its files: {found}",
            name=self.name,
            found=found or "-",
        )

    def without_scratch_paths(self, text: str) -> str:
        """Temporary folders differ from run to run, and are gone by the time anyone reads about them."""
        if self.hand_in and self.hand_in.is_unpacked:
            return _without_folder(text, self.hand_in.folder)
        return text

    def without_teachers_paths(self, text: str) -> str:
        if self.hand_in:
            text = _without_folder(text, self.hand_in.folder)
            text = text.replace(self.name, self.own_file or self.student)
        for private in sys.prefix, sys.base_prefix, str(Path.home()):
            text = re.sub(rf"(?<![\w.]){re.escape(private)}(?=[/\\])", "...", text)
        return text


def _without_folder(text: str, folder: Path) -> str:
    for spelling in str(folder.resolve()), str(folder.absolute()), str(folder), folder.as_posix():
        if spelling != os.curdir and spelling in text:
            text = re.sub(rf"(?<![\w/\\]){re.escape(spelling)}[/\\]", "", text)
    return text


def submissions_of(
    hand_ins: Sequence[HandIn], note: Callable[[str], object], *, trails: bool, one_each: bool
) -> Iterator[Submission]:
    """Without `one_each`, a plain subfolder that holds several walkers has a row for each of them."""
    loose = [hand_in.files[0] for hand_in in hand_ins if hand_in.is_loose]
    for hand_in in hand_ins:
        if not hand_in.is_loose:
            yield from _in_own_folder(hand_in, note, trails, one_each or bool(hand_in.student_id))
        elif submission := _among_classmates(hand_in, loose, trails, one_each):
            yield submission
        elif not _program_built_from(hand_in.files[0]):
            note(tr("Note: {path} is no walker, and is left out.", path=hand_in.name))


def told_apart(submissions: Iterable[Submission]) -> list[Submission]:
    """Students who share a name are told apart by their ids, or else by their files."""
    unique = list({submission.name: submission for submission in submissions}.values())
    uses = Counter(submission.student for submission in unique)
    return [
        replace(each, student=f"{each.student} ({each.student_id or Path(each.name).name})")
        if uses[each.student] > 1
        else each
        for each in unique
    ]


def _among_classmates(hand_in: HandIn, loose: list[Path], trails: bool, one_each: bool) -> Submission | None:
    """None for a file that is no student's work."""
    (path,) = hand_in.files
    suffix, walker = path.suffix.lower(), _walker_in(path, trails, among_strangers=True)
    is_a_test = _words_in(path.name) & _TEST_WORDS and (trails or not walker or _TEST_LIBRARY.search(first_bytes(path)))
    if (is_a_test and not _is_program(path)) or _program_built_from(path):
        return None
    if suffix == ".py":
        walker = walker or path.as_posix()  # Loading it will say what is wrong.
    if walker:
        helpers = [other for other in loose if _mentions(path, other)] if suffix in COMPILED_SUFFIXES else []
        return Submission(hand_in.name, walker, hand_in.student, hand_in, path, helpers)
    if suffix in COMPILED_SUFFIXES:
        is_work = not any(_mentions(other, path) for other in loose if other.suffix.lower() in COMPILED_SUFFIXES)
    else:
        is_work = one_each and suffix not in _NO_ONES_WORK
    return Submission(hand_in.name, None, hand_in.student, hand_in) if is_work else None


def _in_own_folder(hand_in: HandIn, note: Callable[[str], object], trails: bool, one_each: bool) -> list[Submission]:
    files = hand_in.files
    walkers = {path: walker for path in files if (walker := _walker_in(path, trails))}
    walkers = walkers or {path: path.as_posix() for path in files if path.suffix.lower() == ".py" and first_bytes(path)}
    if not walkers:
        return [Submission(hand_in.name, None, hand_in.student, hand_in)]
    doubts = {path: _doubts_about(path, hand_in, walkers, trails) for path in walkers}
    best = min(doubts, key=lambda path: (doubts[path], not _words_in(path.stem) & _MAIN_WORDS, len(path.parts)))
    equals = [path for path in walkers if doubts[path] == doubts[best]]
    helpers = [path for path in files if not _is_test(path, hand_in)]
    chosen = Submission(hand_in.name, walkers[best], hand_in.student, hand_in, best, helpers)
    if len(equals) > 1 and not (one_each or hand_in.is_unpacked):
        return [replace(chosen, name=path.as_posix(), walker=walkers[path], main=path) for path in equals]
    if len(equals) > 1:
        note(tr("Note: {name} holds several programs, and {file} is graded.", name=chosen.name, file=chosen.own_file))
    return [chosen]


def _doubts_about(path: Path, hand_in: HandIn, walkers: Iterable[Path], trails: bool) -> tuple[bool, ...]:
    """The reasons to think that this is not the file that the student meant, the weightiest first."""
    others = [each for each in walkers if each != path and not _is_test(each, hand_in)]
    is_python = path.suffix.lower() == ".py"
    return (
        _is_test(path, hand_in),
        bool(_words_in(path.relative_to(hand_in.folder).as_posix()) & _SPARE_WORDS),
        trails and is_python and (path.name == "__init__.py" or any(_imports(other, path) for other in others)),
        _is_program(path) and not _is_compiled(path),  # A script is more likely to build or launch the work.
        # If the teacher has compiled it, that may have needed special options.
        path.suffix.lower() in COMPILED_SUFFIXES and any(map(_is_compiled, others)),
    )


def _is_test(path: Path, hand_in: HandIn) -> bool:
    is_named_so = _words_in(path.relative_to(hand_in.folder).as_posix()) & _TEST_WORDS
    return bool(is_named_so or (path.suffix.lower() in _SOURCE_SUFFIXES and _TEST_LIBRARY.search(first_bytes(path))))


def _words_in(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}


def _mentions(source: Path, other: Path) -> bool:
    return source != other and bool(re.search(rb"\b%s\b" % re.escape(os.fsencode(other.stem)), first_bytes(source)))


def _imports(source: Path, module: Path) -> bool:
    pattern = rb"(?m)^\s*(from|import)\s[^#\n]*\b%s\b" % re.escape(os.fsencode(module.stem))
    return bool(re.search(pattern, first_bytes(source)))


def _walker_in(path: Path, trails: bool, *, among_strangers: bool = False) -> str | None:
    suffix, name = path.suffix.lower(), path.as_posix()
    if suffix == ".py":
        code = first_bytes(path)
        is_a_script = re.search(rb"__main__|(?m:^(main\(|while |for ))", code)
        if (trails and code) or (is_a_script and b"moveForward" in code and b"senses" not in code):
            return RUN + shlex.join(python_command(name, among_strangers=among_strangers))
        return name if re.search(rb"def +move *\(|(?m:^move *=)", code) else None
    if suffix in COMPILED_SUFFIXES:
        return (_already_compiled(path) or name) if has_main(path) else None
    return RUN + shlex.quote(name if "/" in name else f"./{name}") if _is_program(path) else None


def _already_compiled(source: Path) -> str | None:
    """With no Java compiler, a class that is named after the source, and newer than it, is run in its place."""
    if source.suffix.lower() == ".java" and not find_program("javac"):
        for name in re.findall(r"class\s+(\w+)", first_bytes(source).decode("latin-1")):
            compiled = source.with_name(f"{name}.class")
            is_its_own = name.lower() == source.stem.lower() and compiled.is_file()
            if is_its_own and compiled.stat().st_mtime >= source.stat().st_mtime:
                return RUN + shlex.join(["java", "-cp", source.parent.as_posix(), name])
    return None


def _program_built_from(path: Path) -> bool:
    is_source = path.suffix.lower() in COMPILED_SUFFIXES
    return is_source and any(_is_program(path.with_suffix(suffix)) for suffix in ("", ".exe"))


def _is_compiled(path: Path) -> bool:
    return _is_program(path) and path.suffix.lower() != ".bat" and not first_bytes(path).startswith(b"#!")


def _is_program(path: Path) -> bool:
    if os.name == "nt":
        return path.suffix.lower() in (".exe", ".bat") and path.is_file()
    # Every file that has been on a memory stick is marked as executable, so its first bytes must agree.
    signatures = b"#!", b"\xcf\xfa\xed\xfe" if sys.platform == "darwin" else b"\x7fELF"
    is_source = path.suffix.lower() in _SOURCE_SUFFIXES
    return not is_source and os.access(path, os.X_OK) and first_bytes(path).startswith(signatures)
