"""Print pip constraints that hold each dependency to the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in (*project["dependencies"], *extras["sim"], *extras["gym"]):
    print(re.sub(r">=([\d.]+)[^;]*", r"==\1", requirement, count=1))
