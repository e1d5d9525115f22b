"""The configurations that GPU code is compiled in, and what the two GPU targets share."""

import struct
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .cells import CLANG, LEVELS, LLC, OTHER_LLC, SELECTORS, Cell
from .shell import Command, capture

Words = Sequence[int]


@dataclass(frozen=True)
class Device(ABC):
    """What a module is made for, and how it is checked and run."""

    name: str
    triple: str

    @property
    def clang(self) -> Command:
        return [CLANG, f"--target={self.triple}"]

    @property
    def llc(self) -> Command:
        return [LLC, f"-mtriple={self.triple}"]

    @property
    def selectors(self) -> dict[str, list[str]]:
        verify = [] if OTHER_LLC else ["-verify-machineinstrs"]
        return {name: [*flags, *verify] for name, flags in SELECTORS.items()}

    def ir_name(self, level: str) -> str:
        """Cells with the same name here can share their IR."""
        return f"{self.name}{level}"

    def emit_ir(self, source: Path, level: str, flags: Sequence[str], output: Path) -> Path:
        """Compiles to IR, as text or as bitcode by the output's suffix."""
        form = "-S" if output.suffix == ".ll" else "-c"
        capture([*self.clang, level, *flags, "-emit-llvm", form, source, "-o", output])
        return output

    @abstractmethod
    def make_module(self, llc: Command, stem: Path, thorough: bool) -> Path:
        """Runs `llc` and checks its output, with the slow checks too if `thorough`."""

    def compile(
        self,
        cell: "Cell[Device]",
        ir: Path,
        folder: Path,
        thorough: bool = False,
        link: bool = True,
    ) -> Path:
        """Compiles IR to a module, which can be loaded if it is linked."""
        llc = [*self.llc, *self.selectors[cell.selector], cell.level, ir]
        module = self.make_module(llc, folder / str(cell), thorough)
        return self.link(module) if link else module

    def link(self, module: Path) -> Path:
        return module

    @abstractmethod
    def run_kernel(self, module: Path, items: int, *buffers: Words) -> tuple[list[int], str]:
        """Runs the kernel `test` as one work-group. Returns what `run_with_buffers` does."""


def cells(devices: Iterable[Device]) -> list[Cell[Device]]:
    return [Cell(d, name, level) for d in devices for level in LEVELS for name in d.selectors]


def run_with_buffers(
    command: Callable[[Sequence[Path]], Command], buffers: Sequence[Words]
) -> tuple[list[int], str]:
    """Gives the command a file for each buffer. Returns the first's words, and what was printed."""
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch) / str(index) for index in range(len(buffers))]
        for file, words in zip(files, buffers, strict=True):
            file.write_bytes(struct.pack(f"<{len(words)}I", *words))
        printed = capture(command(files), timeout=300)
        return [word for (word,) in struct.iter_unpack("<I", files[0].read_bytes())], printed
