"""piglit's OpenCL program tests: what a file asks for, and its sections run on amdgpu-sim."""

import math
import re
import shutil
import struct
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from .shell import Command, Failure, capture

# Each type's code in the struct module.
CODES = {
    **{"char": "b", "short": "h", "int": "i", "long": "q"},
    **{"uchar": "B", "ushort": "H", "uint": "I", "ulong": "Q"},
    **{"half": "e", "float": "f", "double": "d"},
}
ARGUMENT = re.compile(
    r"(?P<index>\d+) (?P<buffer>buffer )?(?P<type>[a-z]+)(?P<lanes>\d*)(?:\[(?P<count>\d+)\])?"
    r" (?:repeat )?(?P<values>.*?)(?: tolerance (?P<tolerance>\S+)(?P<ulp> ulp)?)?"
)
# What an output buffer holds before the kernel runs.
FILLER = b"\xa5"

LARGEST_GROUP = 256

# Slips in the tests, which a GPU's runtime and piglit's own tester let pass.
# These reach a little past a buffer, which therefore gets room to spare.
OVERRUNS = re.compile(r"vloada?(_half)?-|bswap|clz-optimizations|constant-load|pyrit")
# Each states one result against C99's annex F. By kernel: which case of argument 0, and the result.
CORRECTIONS = {
    r"test_\d+_copysign_float": (5, "4"),  # copysign(-4, NaN), of a positive NaN
    r"test_\d+_fmod_float": (5, "3"),  # fmod(3, inf)
    r"test_\d+_(lgamma|lgamma_r_\w+|tgamma)_float": (3, "inf"),  # of +0
    r"test_\d+_pow_float": (5, "0"),  # pow(2147483647, -inf)
    r"fdiv_4_y_f\d+": (10, "inf"),  # 4 / 0
}
# Text that is replaced, by file.
MENDS = {
    # A callee saves v40, and no longer v32.
    "call-clobbers-amdgcn": ("v32", "v40"),
    # No half holds this sentinel.
    "vstorea?_half": ("0xdeadp1", "0xdep1"),
    # Unaligned, and with no room for the fourth lane that libraries write for vstorea_half3.
    "vstorea_half-.*-private": ("short loc[", "short __attribute__((aligned(32))) loc[1 + "),
}
# In these kernels, the items of a work-group race for one local variable.
RACES = re.compile(r"test_\d+_\w+_local_float")

Settings = dict[str, list[str]]


class Argument:
    def __init__(self, text: str) -> None:
        if not (found := ARGUMENT.fullmatch(text)):
            raise Failure(f"cannot read the argument '{text}'")
        self.index, self.is_buffer = int(found["index"]), bool(found["buffer"])
        self.code, self.lanes = CODES[found["type"]], int(found["lanes"] or 1)
        self.width, self.is_float = struct.calcsize(self.code), self.code in "efd"
        self.sign = 1 << 8 * self.width - 1
        # A vector of three takes the room of four.
        self.stride = 4 if self.lanes == 3 else self.lanes
        self.count = int(found["count"] or 1)
        self.size = self.count * self.stride * self.width
        self.tolerance = float(found["tolerance"] or 0)
        self.in_ulps = bool(found["ulp"]) or self.tolerance.is_integer()
        self.is_null = found["values"] == "NULL"
        self.words = [] if self.is_null else found["values"].split()

    def encode(self, word: str) -> bytes:
        if not self.is_float:
            base = 16 if "x" in word.lower() else 8 if word.lstrip("-").startswith("0") else 10
            return (int(word, base) % (2 * self.sign)).to_bytes(self.width, "little")
        value = float.fromhex(word) if "x" in word.lower() else float(word)
        try:
            return struct.pack(self.code, value)
        except OverflowError:
            return struct.pack(self.code, math.copysign(math.inf, value))

    def elements(self) -> dict[int, bytes]:
        """Each stated value, by its offset."""
        values = islice(cycle(map(self.encode, self.words)), self.count * self.lanes)
        return {
            (n // self.lanes * self.stride + n % self.lanes) * self.width: value
            for n, value in enumerate(values)
        }

    def data(self) -> bytes:
        data = bytearray(self.size)
        for offset, value in self.elements().items():
            data[offset : offset + self.width] = value
        return bytes(data)

    def rank(self, value: bytes) -> int:
        """A float's place among all of its type."""
        sign, magnitude = divmod(int.from_bytes(value, "little"), self.sign)
        return -magnitude if sign else magnitude

    def check(self, data: bytes) -> None:
        for offset, stated in self.elements().items():
            found = data[offset : offset + self.width]
            (got,), (wanted,) = struct.unpack(self.code, found), struct.unpack(self.code, stated)
            if not (math.isfinite(got) and math.isfinite(wanted)):
                right = str(got) == str(wanted)
            elif self.is_float and self.in_ulps:
                right = abs(self.rank(found) - self.rank(stated)) <= self.tolerance
            else:
                right = abs(got - wanted) <= self.tolerance
            if not right:
                place = f"argument {self.index}, element {offset // self.width}"
                raise Failure(f"{place} is {got}, not {wanted}")


@dataclass(frozen=True)
class Section:
    """A [test] section, over the file's [config]."""

    file: str
    settings: Settings

    def get(self, key: str, default: str = "") -> str:
        return self.settings.get(key, [default])[-1]

    def sizes(self, key: str, default: str) -> str:
        return ",".join(self.get(key, default).split()[: int(self.get("dimensions", "1"))])

    def grid(self) -> list[str]:
        """Where the size of a work-group is left open, it is the most that divides the grid."""
        whole, chosen = self.sizes("global_size", "1 1 1"), []
        room = 1 if RACES.match(self.get("kernel_name")) else LARGEST_GROUP
        for size in map(int, whole.split(",")):
            chosen.append(max(part for part in range(1, room + 1) if size % part == 0))
            room //= chosen[-1]
        local = self.sizes("local_size", " ".join(map(str, chosen)))
        # One test would spend minutes on 208,320 waves of one item.
        if self.file.startswith("gegl-rgb-gamma"):
            local = str(chosen[0])
        offset = self.sizes("global_offset", "0 0 0")
        return [f"--global={whole}", f"--local={local}", f"--offset={offset}"]

    def outputs(self) -> list[Argument]:
        outputs = [Argument(text) for text in self.settings.get("arg_out", [])]
        for kernel, (place, result) in CORRECTIONS.items():
            if re.fullmatch(kernel, self.get("kernel_name")):
                (first,) = [argument for argument in outputs if argument.index == 0]
                named = re.match(r"test_(\d+)_", self.get("kernel_name"))
                lanes = int(named[1]) if named else 1
                first.words[place * lanes : (place + 1) * lanes] = [result] * lanes
        return outputs

    def check(self, buffers: Sequence[bytes]) -> None:
        """Takes what each output holds after the kernel has run."""
        outputs = self.outputs()
        if not outputs or len(buffers) != len(outputs):
            raise Failure(f"{len(buffers)} buffers were read, for {len(outputs)} outputs")
        for argument, data in zip(outputs, buffers, strict=True):
            argument.check(data)

    def run(self, simulator: Command, module: Path) -> None:
        inputs = [Argument(text) for text in self.settings.get("arg_in", [])]
        outputs = self.outputs()
        with tempfile.TemporaryDirectory() as scratch:
            words = {}
            for argument in outputs + inputs:
                file = Path(scratch) / str(argument.index)
                if not argument.is_buffer:
                    words[argument.index] = f"bytes:{argument.data().hex()}"
                elif argument.is_null and argument in inputs:
                    words[argument.index] = f"local:{argument.size}"
                else:
                    data = argument.data() if argument in inputs else FILLER * argument.size
                    file.write_bytes(data + FILLER * (256 if OVERRUNS.match(self.file) else 0))
                    words[argument.index] = f"buf:{file}"
            # The fourth lane of a vector of three is undefined, and may be stored.
            padded = ["--allow-poison"] * any(argument.lanes == 3 for argument in outputs)
            ordered = [words[index] for index in sorted(words)]
            capture([*simulator, module, self.get("kernel_name"), *self.grid(), *padded, *ordered])
            self.check([(Path(scratch) / str(output.index)).read_bytes() for output in outputs])


class Test:
    def __init__(self, path: Path) -> None:
        self.path, text = path, path.read_text("latin-1")
        for file, (old, new) in MENDS.items():
            text = text.replace(old, new) if re.match(file, path.name) else text
        self.text = text
        if path.suffix == ".cl":
            text = text.partition("/*!")[2].partition("!*/")[0]
        text = re.sub(r"\\[ \t]*\n", " ", re.sub(r"#.*", "", text))
        parts: list[Settings] = []
        for line in map(str.strip, text.splitlines()):
            if line in ("[config]", "[test]"):
                parts.append({})
            elif parts and ":" in line:
                key, _, value = line.partition(":")
                parts[-1].setdefault(key.strip(), []).append(" ".join(value.split()))
        self.config = Section(path.name, parts[0] if parts else {})
        self.sections = [Section(path.name, self.config.settings | part) for part in parts[1:]]
        self.source = path.parent / self.config.get("program_source_file", path.name)
        self.flags = self.config.get("build_options").split()
        if self.config.get("clc_version_min") == "20":
            self.flags.append("-cl-std=CL2.0")
        # The simulator has no images, and one file only tests the tester.
        self.uses_images = bool(re.search(r"arg_\w+: *\d+ +(image|sampler)", text))
        self.can_be_simulated = not self.uses_images and "should-skip" not in path.name

    def write(self, folder: Path, names: Collection[str] | None = None) -> Path:
        """Copies the test as mended, with all its sections or with these, and its source."""
        text, end, source = self.text.partition("!*/")
        head, *parts = re.split(r"^(?=[ \t]*\[test\])", text, flags=re.M)
        pairs = zip(parts, self.sections, strict=True)
        kept = [part for part, section in pairs if names is None or section.get("name") in names]
        shutil.copy(self.source, folder)
        (folder / self.path.name).write_text("".join([head, *kept, end, source]), "latin-1")
        return folder / self.path.name
