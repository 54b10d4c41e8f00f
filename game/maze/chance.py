"""Random numbers as a pure function of a key and a counter (SplitMix64).

Any maze is reached without drawing those before it, and no library's release can change one.
"""

from typing import Final

from game.maze.kernel import kernel, unsigned

MAX_SEED: Final = 2**63 - 1
_GOLDEN_RATIO: Final = 0x9E37_79B9_7F4A_7C15


@kernel
def draw(key: int, counter: int) -> int:
    """64 random bits, which may serve as the key of a further stream."""
    bits = unsigned(unsigned(key) + unsigned(counter) * _GOLDEN_RATIO)
    bits = unsigned((bits ^ bits >> 30) * 0xBF58_476D_1CE4_E5B9)
    bits = unsigned((bits ^ bits >> 27) * 0x94D0_49BB_1331_11EB)
    return bits ^ bits >> 31


@kernel
def below(bits: int, limit: int) -> int:
    """A number from 0 to `limit` - 1, made of the low 32 of `bits`."""
    return (bits & 0xFFFF_FFFF) * limit >> 32


@kernel
def maze_key(seed: int, index: int) -> int:
    return draw(draw(seed, 1), index)
