"""The types of generated values, and their constants."""

import struct
from dataclasses import dataclass
from random import Random

FLOAT_NAMES = {16: "half", 32: "float", 64: "double"}
FLOAT_CODES = {16: "e", 32: "f", 64: "d"}
NOTABLE_FLOATS = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 3.0, 255.0, 2048.0, 65504.0, float("inf")]


def boundary(rng: Random, bits: int) -> int:
    """A number at which something is likely to carry, overflow or change its encoding."""
    place = rng.choice(
        [bits - 1, bits, rng.randrange(bits), rng.choice([7, 8, 12, 15, 16, 31, 32, 63, 64])]
    )
    choices = [(1 << place) + rng.choice([-1, 0, 1]), -(1 << place), rng.randint(-17, 65), 0, 1, -1]
    choices += [rng.getrandbits(bits), rng.getrandbits(8) << rng.randrange(bits)]
    return rng.choice(choices) % (1 << bits)


@dataclass(frozen=True)
class Plain:
    """A scalar, or a vector if it has lanes."""

    bits: int
    is_float: bool = False
    lanes: int = 0

    def __str__(self) -> str:
        element = FLOAT_NAMES[self.bits] if self.is_float else f"i{self.bits}"
        return f"<{self.lanes} x {element}>" if self.lanes else element

    @property
    def element(self) -> "Plain":
        return Plain(self.bits, self.is_float)

    @property
    def size(self) -> int:
        return self.bits * (self.lanes or 1)

    @property
    def is_wide(self) -> bool:
        """It has more lanes than any but Hexagon's vector unit would hold."""
        return self.lanes > 16 or self.lanes > 8 and self.size > 256

    @property
    def suffix(self) -> str:
        """In an intrinsic's name."""
        return f"v{self.lanes}" * bool(self.lanes) + f"{'if'[self.is_float]}{self.bits}"

    def integers(self, bits: int = 0) -> "Plain":
        return Plain(bits or self.bits, False, self.lanes)

    def spell(self, numbers: list[float]) -> str:
        texts = [self.spell_element(number) for number in numbers]
        return f"<{', '.join(f'{self.element} {t}' for t in texts)}>" if self.lanes else texts[0]

    def spell_element(self, number: float) -> str:
        if not self.is_float:
            return str(int(number) % (1 << self.bits))
        if self.bits == 16:
            return "0xH" + struct.pack(">e", number).hex()
        return "0x" + struct.pack(">d", number).hex()

    def splat(self, number: float) -> str:
        return self.spell([number] * (self.lanes or 1))

    def constant(self, rng: Random) -> str:
        def draw() -> float:
            if self.is_float:
                return rng.choice([*NOTABLE_FLOATS, rng.randint(-999, 999) / 8])
            return boundary(rng, self.bits)

        return (
            self.splat(draw())
            if rng.random() < 0.4
            else self.spell([draw() for _ in range(self.lanes or 1)])
        )


@dataclass(frozen=True)
class Aggregate:
    members: tuple["Type", ...]
    is_array: bool

    def __str__(self) -> str:
        if self.is_array:
            return f"[{len(self.members)} x {self.members[0]}]"
        return "{" + ", ".join(map(str, self.members)) + "}"

    def constant(self, rng: Random) -> str:
        members = ", ".join(f"{member} {member.constant(rng)}" for member in self.members)
        return f"[{members}]" if self.is_array else f"{{{members}}}"


Type = Plain | Aggregate
I1, I32, I64 = Plain(1), Plain(32), Plain(64)


def any_width(rng: Random) -> int:
    return rng.choice([1, 8, 16, 32, 32, 64, 64, 128, rng.randint(2, 64), rng.randint(1, 128)])


def any_scalar(rng: Random) -> Plain:
    return (
        Plain(rng.choice([16, 32, 32, 64]), True) if rng.random() < 0.2 else Plain(any_width(rng))
    )


def any_plain(rng: Random) -> Plain:
    scalar = any_scalar(rng)
    if rng.random() < 0.72:
        return scalar
    counts = [
        count for count in (1, 2, 2, 3, 4, 4, 5, 8, 16) if count * max(scalar.bits, 12) <= 256
    ]
    return Plain(scalar.bits, scalar.is_float, rng.choice(counts))


def any_wide(rng: Random) -> Plain:
    """Mostly a whole number of HVX's registers."""
    lane = (
        Plain(rng.choice([16, 32]), True)
        if rng.random() < 0.12
        else Plain(rng.choice([1, 8, 8, 16, 16, 32, 32]))
    )
    whole = 1024 // max(lane.bits, 8)
    lanes = rng.choice([whole, whole, whole, 2 * whole, 32, 64, 128, rng.randint(17, 150)])
    return Plain(lane.bits, lane.is_float, lanes)


def any_short(rng: Random) -> Plain:
    """Mostly one of MVE's registers, but also a part of one, or several."""
    is_float = rng.random() < 0.15
    bits = rng.choice([16, 16, 32] if is_float else [1, 8, 8, 16, 16, 32, 32, 64])
    whole = 128 // max(bits, 8)
    return Plain(bits, is_float, rng.choice([whole, whole, 4, 8, 16] if bits < 64 else [2, 4]))


def any_type(rng: Random) -> Type:
    if rng.random() < 0.88:
        return any_plain(rng)
    count = rng.randint(1, 3)
    if rng.random() < 0.3:
        return Aggregate((any_type(rng),) * count, True)
    return Aggregate(tuple(any_type(rng) for _ in range(count)), False)
