"""Where the shipped assets and levels are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data inside the package, and a checkout keeps it beside the package.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
CAMPAIGN = _ROOT / "levels" / "campaign"
EXAMPLES = _ROOT / "levels" / "examples"
DETOURS = ASSETS / "detours.json"
