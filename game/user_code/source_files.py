"""Reading C, C++ and Java source just far enough to tell what to compile."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

C_SUFFIXES: Final = (".c", ".cc", ".cpp", ".cxx")
HEADER_SUFFIXES: Final = (".h", ".hh", ".hpp")
COMPILED_SUFFIXES: Final = (*C_SUFFIXES, ".java")

_MOST_BYTES: Final = 1 << 22
_COMMENT_OR_LITERAL: Final = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n]){1,6}\'', re.DOTALL
)
_JAVA_LANDMARK: Final = re.compile(
    r"(?P<brace>[{}])|(?P<public>\bpublic\b)|(?P<main>\bvoid\s+main\s*\()"
    r"|\b(?:class|interface|enum|record)\s+(?P<type>[\w$]+)"
)


def first_bytes(path: Path) -> bytes:
    """The first few megabytes of a file, or nothing if it cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(_MOST_BYTES)
    return b""


def source_text(path: Path) -> str:
    """Students' editors save in many encodings."""
    data = first_bytes(path)
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    import chardet  # Slow to import, and most files are UTF-8.

    return data.decode(chardet.detect(data)["encoding"] or "latin-1", "replace")


def bare_code(path: Path) -> str:
    """The source without its comments and strings."""
    return _COMMENT_OR_LITERAL.sub(" ", source_text(path))


def has_main(path: Path) -> bool:
    return bool(re.search(r"(\b(int|void|auto)\s+|^)main\s*\(", bare_code(path), re.MULTILINE))


def included_names(path: Path) -> set[str]:
    """The file names in a C or C++ file's `#include "..."` lines."""
    return set(re.findall(r'#\s*include\s*"(?:[^"\n]*[/\\])?([^"\n]+)"', source_text(path)))


class JavaSource(NamedTuple):
    path: Path
    package: tuple[str, ...]
    types: frozenset[str]
    """The names of its top-level classes, interfaces, enums and records."""
    file_name: str
    """What javac insists that it is called: after its public type."""
    main_class: str
    """With its package."""
    words: frozenset[str]

    @classmethod
    def read(cls, path: Path) -> "JavaSource":
        code = bare_code(path)
        declared = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
        package = tuple(filter(None, declared[1].split("."))) if declared else ()
        types: list[str] = []
        depth, is_public, public_type, main_type = 0, False, "", ""
        for found in _JAVA_LANDMARK.finditer(code):
            if found["brace"]:
                depth, is_public = depth + (1 if found["brace"] == "{" else -1), False
            elif found["public"]:
                is_public = True
            elif found["type"] and not depth:
                types.append(found["type"])
                public_type = found["type"] if is_public else public_type
            elif found["main"] and types and not main_type:
                main_type = types[-1]
        name = public_type or next(iter(types), "Main")
        main_class = ".".join([*package, main_type or name])
        return cls(path, package, frozenset(types), f"{name}.java", main_class, frozenset(re.findall(r"[\w$]+", code)))
