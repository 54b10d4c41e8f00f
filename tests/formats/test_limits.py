"""Oversized and lying files are refused before memory is spent on them."""

import base64
import io
import struct
import subprocess
import sys
import tracemalloc
import zlib
from pathlib import Path

import pytest
from PIL import Image

from game.formats import LevelError, parse
from game.maze.grid import MAX_SIDE

ROOT = Path(__file__).parent.parent.parent


def png_claiming(width, height):
    stream = io.BytesIO()
    Image.new("1", (1, 1)).save(stream, "PNG")
    data = stream.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def inflating_map():
    bomb = base64.b64encode(zlib.compress(bytes(50_000_000), 1)).decode()
    layer = f'<layer name="walls"><data encoding="base64" compression="zlib">{bomb}</data></layer>'
    return f'<map width="3" height="3">{layer}</map>'.encode()


LIARS = {
    "rows": (lambda: b"#.\n" * (MAX_SIDE + 1), "5001 rows"),
    "columns": (lambda: (b"#." * MAX_SIDE + b"\n") * 3, "5001 columns"),
    "newlines": (lambda: b"#" + b"\n" * 3_000_000 + b"#", "5001 rows"),
    "one long row": (lambda: b"#.\n" * 5000 + b"#." * 70_000, "5001 columns"),
    "cells": (lambda: (b"10," * 6000 + b"\n") * 3, "5001 columns"),
    "array": (lambda: b"[" + b"[1,0]," * 500_000, "5001 rows"),
    "hex": (lambda: b"D" + b"5" * 2600 + b"7\n0,0\n1,0", "5001 columns"),
    "Moving AI": (lambda: b"type octile\nheight 1000000000\nwidth 3\nmap\n@@@\n...", "5001 rows"),
    "cell table": (lambda: b"cell,E,W,N,S\n1,1,0,0,0,0\n999999999,9,0,0,0,0", "5001 rows"),
    "PNG": (lambda: png_claiming(100_000, 100_000), "too large"),
    "PNG strip": (lambda: png_claiming(7, 8_000_000), "too large"),
    "Tiled size": (lambda: b'<map width="3" height="1000000000"/>', "5001 rows"),
    "Tiled zlib": (inflating_map, "does not hold 3x3"),
    "Tiled entities": (lambda: b'<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>', "entities"),
    "Tiled nesting": (lambda: b'{"layers":' + b"[" * 100_000, "not a whole Tiled map"),
}


@pytest.mark.parametrize("kind", LIARS)
def test_a_file_past_a_limit_is_refused_cheaply(kind):
    make, cause = LIARS[kind]
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(LevelError, match=cause):
            parse(data, "maze")
        assert tracemalloc.get_traced_memory()[1] < 25_000_000
    finally:
        tracemalloc.stop()


def test_the_widest_maze_is_read():
    wall = "#" * MAX_SIDE
    assert parse(f"{wall}\n{'.' * MAX_SIDE}\n{wall}".encode(), "maze").maze.exits == [(1, MAX_SIDE - 1)]


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs an endless file")
def test_endless_input_ends(mazerace):
    assert "larger than 128 MB" in mazerace("check", "/dev/zero").err


def test_a_text_level_needs_no_picture_or_xml_library():
    script = (
        "import sys, game.formats; game.formats.load('levels/examples/first_steps.txt');"
        "print([name for name in ('PIL', 'xml', 'pytiled_parser') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "[]"


def test_a_gif_whose_frame_claims_a_huge_size_is_refused_without_a_warning(recwarn):
    stream = io.BytesIO()
    Image.new("P", (5, 5)).save(stream, "GIF")
    frame = b"," + struct.pack("<4H", 0, 0, 5, 5)
    data = stream.getvalue().replace(frame, b"," + struct.pack("<4H", 0, 0, 10_000, 10_000))
    with pytest.raises(LevelError, match="too large"):
        parse(data, "maze")
    assert not recwarn.list
