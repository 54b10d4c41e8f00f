"""What differs between a Python install and a bundle, which has no pip and no Python of its own to call."""

import sys
from typing import Final

RUN_SCRIPT: Final = "--run-python-script"
"""As a bundle's first argument, it makes the bundle stand in for Python."""


def is_bundle() -> bool:
    return bool(getattr(sys, "frozen", False))


def python_command(script: str) -> list[str]:
    return [sys.executable, RUN_SCRIPT, script] if is_bundle() else [sys.executable, script]
