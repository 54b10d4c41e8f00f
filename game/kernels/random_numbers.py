"""Random numbers as a pure function of a key and a counter (SplitMix64).

Any maze is reached without drawing those before it, and no library's release can change one.
"""

from typing import Final

from game.errors import InputError
from game.kernels.kernel import Cells, kernel, unsigned

MAX_SEED: Final = 2**63 - 1
_GOLDEN_RATIO: Final = 0x9E37_79B9_7F4A_7C15

# For each set of headings, a bit each, twelve fair choices: twelve divides by one, two, three and four.
_CHOICES: Final = b"".join(
    (bytes(heading for heading in range(4) if headings >> heading & 1) * 12)[:12].ljust(12, b"\0")
    for headings in range(16)
)


def check_seed(number: int, name: str = "seed") -> None:
    if not 0 <= number <= MAX_SEED:
        raise InputError(f"The {name} cannot be {number}. Give a whole number from 0 to {MAX_SEED}.")


@kernel
def random_bits(key: int, counter: int) -> int:
    """64 random bits, which may serve as the key of a further stream."""
    bits = unsigned(unsigned(key) + unsigned(counter) * _GOLDEN_RATIO)
    bits = unsigned((bits ^ bits >> 30) * 0xBF58_476D_1CE4_E5B9)
    bits = unsigned((bits ^ bits >> 27) * 0x94D0_49BB_1331_11EB)
    return bits ^ bits >> 31


@kernel
def below(bits: int, limit: int) -> int:
    """A number from 0 to `limit` - 1, made from the low 32 bits of `bits`."""
    return (bits & 0xFFFF_FFFF) * limit >> 32


@kernel
def one_of(bits: int, headings: int) -> int:
    """Pick a random heading from `headings`, a set with a bit for each heading."""
    return _CHOICES[12 * headings + below(bits, 12)]


@kernel
def maze_key(seed: int, index: int) -> int:
    return random_bits(random_bits(seed, 1), index)


@kernel
def walker_key(seed: int, cells: Cells, size: int) -> int:
    """The key of a walker's random stream. It hashes the tiles, so it differs for each maze, generated or not."""
    key = random_bits(seed, 2)
    for cell in range(size):
        key = unsigned(key * _GOLDEN_RATIO + cells[cell])
    return key
