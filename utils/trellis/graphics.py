"""Runs one wave of a graphics shader on AMDGPU's simulator, and checks what it exports."""

import struct
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from .amdgpu import AMDGPU
from .shell import Failure, capture

TRIPLE = "amdgcn-amd-amdpal"
LANES = 32
# What a lane sends to each target. None is a channel that is off.
Exports = Callable[[int], dict[str, Sequence[float | None]]]


def vector(register: int, lane: int) -> float:
    """What a vector register starts with."""
    return (lane + 1) / 4 + register


def parameter(primitive: int, attribute: int, channel: int, corner: int) -> float:
    """The corners are P0, P10 and P20. Each half of the word is a number too."""
    index = ((primitive * 4 + attribute) * 4 + channel) * 3 + corner
    return float(struct.unpack("<f", struct.pack("<ee", index % 7, 1 + index % 32 / 8))[0])


def halves(word: float) -> tuple[float, ...]:
    return struct.unpack("<ee", struct.pack("<f", word))


def spell(value: float | None) -> str:
    if isinstance(value, float):
        (value,) = struct.unpack("<I", struct.pack("<f", value))
    return "off" if value is None else hex(int(value) % 2**32)


def check(device: AMDGPU, module: Path, exports: Exports) -> None:
    inputs = {
        "vectors": [vector(index // 64, index % 64) for index in range(8 * 64)],
        "parameters": [parameter(0, 0, index // 3, index % 3) for index in range(8 * 48)],
    }
    with tempfile.TemporaryDirectory() as scratch:
        command = [*device.simulator, module, "test", f"--global={LANES}", f"--local={LANES}"]
        for name, numbers in inputs.items():
            Path(scratch, name).write_bytes(struct.pack(f"<{len(numbers)}f", *numbers))
            command.append(f"--{name}={scratch}/{name}")
        printed = capture([*command, *device.launch]).splitlines()
    expected = [
        " ".join([target, str(lane), *map(spell, words)])
        for lane in range(LANES)
        for target, words in exports(lane).items()
    ]
    if sorted(printed) != sorted(expected):
        wrong, missing = sorted({*printed} - {*expected}), sorted({*expected} - {*printed})
        raise Failure(f"{len(printed)} exports; wrong: {wrong[:2]}; missing: {missing[:2]}")
