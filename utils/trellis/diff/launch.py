"""The sizes and arguments with which a kernel is run."""

import random
import re
import struct
from dataclasses import dataclass
from pathlib import Path

from ..shell import Failure
from .outcomes import Values

# A type's code in Python's struct module.
CODES = {"i8": "B", "i16": "H", "i32": "I", "i64": "Q", "f16": "e", "f32": "f", "f64": "d"}
NAMES = {"half": "f16", "float": "f32", "double": "f64"}
NAMES |= {"char": "i8", "short": "i16", "int": "i32", "long": "i64"}
# For each item, a buffer has room for this many of its widest vectors.
ELEMENTS_PER_ITEM = 64
KERNEL = re.compile(r'^define .*\b\w+_kernel void @("[^"]+"|[\w.$-]+)\((.*)', re.M)


@dataclass(frozen=True)
class Launch:
    kernel: str
    global_size: str
    local_size: str
    # Each is TYPE[COUNT], TYPE:VALUE,..., local:BYTES or bytes:HEX.
    arguments: tuple[str, ...]

    def write_arguments(self, folder: Path) -> list[str]:
        """The arguments as amdgpu-sim and run-opencl take them."""
        return [write(text, folder / f"buffer{n}", n) for n, text in enumerate(self.arguments)]

    def read_buffers(self, folder: Path) -> tuple[Values, ...]:
        return tuple(
            struct.unpack(f"<{found[2]}{CODES[found[1]]}", (folder / f"buffer{n}").read_bytes())
            for n, text in enumerate(self.arguments)
            if (found := as_buffer(text))
        )


def as_buffer(text: str) -> re.Match[str] | None:
    return re.fullmatch(rf"({'|'.join(CODES)})\[([1-9]\d*)\]", text)


def write(text: str, file: Path, seed: int) -> str:
    if found := as_buffer(text):
        # Small whole numbers serve as indices and divisors too.
        kind, draw = found[1], random.Random(seed).randrange
        values = [
            draw(1, 64) if kind[0] == "i" else draw(1, 256) / 64 for _ in range(int(found[2]))
        ]
        file.write_bytes(struct.pack(f"<{len(values)}{CODES[kind]}", *values))
        return f"buf:{file}"
    if re.fullmatch(r"local:\d+|bytes:([0-9a-fA-F]{2})+", text):
        return text
    kind, _, numbers = text.partition(":")
    try:
        code, modulus = CODES[kind], 1 << int(kind[1:])
        lanes = [int(n, 0) % modulus if kind[0] == "i" else float(n) for n in numbers.split(",")]
        return "bytes:" + struct.pack(f"<{len(lanes)}{code}", *lanes).hex()
    except (KeyError, ValueError, OverflowError) as error:
        raise Failure(f"'{text}' is not an argument such as f32[256], i32:7 or local:64") from error


def split_parameters(text: str) -> list[str]:
    """`text` starts after the parenthesis that opens them."""

    def flatten(found: re.Match[str]) -> str:
        return f"‹{found[1].replace(',', ' ')}›"

    while (flat := re.sub(r"\(([^()]*)\)", flatten, text)) != text:
        text = flat
    return [part.strip() for part in text.partition(")")[0].split(",") if part.strip()]


def guess_argument(parameter: str, source_type: str, items: int) -> str:
    if "addrspace‹3›" in parameter:
        return f"local:{min(items * ELEMENTS_PER_ITEM, 8192)}"
    if re.match(r"ptr addrspace‹[124]›", parameter) and "byref" not in parameter:
        element = NAMES.get(re.split(r"\W", source_type)[0].removeprefix("u"), "i32")
        return f"{element}[{items * ELEMENTS_PER_ITEM}]"
    found = re.match(r"(?:<(\d+) x )?(\w+)", parameter)
    if not found or (kind := NAMES.get(found[2], found[2])) not in CODES:
        raise Failure(f"give each of the kernel's arguments with --arg, since one is '{parameter}'")
    lanes = int(found[1] or 1)
    return f"{kind}:" + ",".join([str(items) if kind[0] == "i" else "1.5"] * (lanes + (lanes == 3)))


def plan(ir: str, kernel: str | None, sizes: tuple[str, str], arguments: list[str]) -> Launch:
    """Fills in what the user left open, from the kernel's IR."""
    kernels = {name.strip('"'): rest for name, rest in KERNEL.findall(ir)}
    name: str = kernel or [*kernels, ""][0]
    if name not in kernels:
        raise Failure(f"there is no kernel '{name}'" if name else "there is no kernel")
    parameters = split_parameters(kernels[name])
    if arguments and len(arguments) != len(parameters):
        raise Failure(f"'{name}' takes {len(parameters)} arguments, not {len(arguments)}")
    node = re.search(r"!kernel_arg_base_type (!\d+)", kernels[name])
    listed = re.search(rf"^{node[1]} = .*", ir, re.M) if node else None
    types = re.findall(r'!"(.*?)"', listed[0]) if listed else [""] * len(parameters)
    items = 1
    for size in sizes[0].split(","):
        items *= int(size)
    guesses = (guess_argument(*pair, items) for pair in zip(parameters, types, strict=True))
    return Launch(name, *sizes, tuple(arguments or guesses))
