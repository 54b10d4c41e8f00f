"""What the command tells the shell."""

from typing import Final

CHECK_FAILED: Final = 1
BAD_INPUT: Final = 2
# As a shell reports a program that SIGINT or SIGPIPE ended.
INTERRUPTED: Final = 130
PIPE_CLOSED: Final = 141
