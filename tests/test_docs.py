"""The manual's examples run, and print what it says they do."""

import os
import re
import shlex
import shutil
import sys
import textwrap
from concurrent.futures import wait
from pathlib import Path

import pytest

from game.ui.app import App

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:`(?P<file>[\w./]+\.(?:py|txt))`[^`]*?)?^ *```(?P<kind>\w*)\n(?P<body>.*?)^ *```", re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, mazerace, capsys, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "levels", tmp_path / "levels")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(App, "run", lambda app, until=None: app.frame())  # A window opens, draws and closes.
    monkeypatch.setattr(App, "is_soon_done", lambda app, job: bool(wait([job]).done))  # However slow the machine.
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        body = textwrap.dedent(block["body"])
        if block["kind"] == "console":
            for line, shown in re.findall(r"^\$ mazerace(.*)\n((?:(?!\$ ).*\n)*)", body, re.M):
                ran = mazerace(*shlex.split(line, comments=True))
                assert ran.status == 0, line + ran.err
                assert " ".join(shown.split()) in " ".join((ran.err + ran.out).split()), line
        elif block["file"] and block["kind"] in ("python", "text", ""):
            Path(block["file"]).parent.mkdir(parents=True, exist_ok=True)
            Path(block["file"]).write_text(body, encoding="utf-8")
        elif block["kind"] == "python":
            exec(compile(body, page.name, "exec"), {"__name__": "example"})
            assert (printed := capsys.readouterr().out)
            if page.name == "learning.md":
                assert float(re.search(r"Won (.*)% of unseen", printed)[1]) >= 80


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
