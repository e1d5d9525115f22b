"""The file under test: its IR for each machine, and what the host makes of it."""

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from .. import expectations
from ..cells import SELECTORS, Cell
from ..foreign_ir import retarget
from ..shell import LLVM, Failure, capture
from ..verdicts import INTERNAL
from . import launch
from .machines import CPU, Machine, Run, opencl_command, run_kernel
from .outcomes import Misfit, Outcome, observe

# A fused multiplication rounds otherwise, and targets differ in whether they have one.
SOURCE_FLAGS = ["-ffp-contract=off", "-w", "-Wno-pedantic"]
NO_CONTRACTION = "#pragma OPENCL FP_CONTRACT OFF\n"
FAMILIES = {"thumb": "arm", "spirv": "spir"}


def family(triple: str) -> str:
    found = re.match(r"arm|thumb|spirv?|\w*", triple)
    return FAMILIES.get(found[0], found[0]) if found else ""


def reason(failure: Failure) -> str:
    """The line of a command's output that says most."""
    lines = str(failure).splitlines()
    telling = INTERNAL.search(str(failure)) or re.search(r"(?<=error: ).*", str(failure))
    return telling[0] if telling else lines[min(1, len(lines) - 1)]


@dataclass(frozen=True)
class Options:
    flags: Sequence[str] = ()
    seconds: float = 60
    tolerance: float = 1e-5
    verify: bool = True
    kernel: str | None = None
    sizes: tuple[str, str] = ("64", "64")
    arguments: list[str] = field(default_factory=list)


class Subject:
    def __init__(self, source: Path, options: Options, work: Path) -> None:
        self.source, self.options, self.work = source, options, work
        if source.suffix not in (".c", ".cl", ".ll"):
            raise Failure(f"{source} is not a .c, .cl or .ll file")
        self.text = source.read_text(encoding="utf-8-sig", errors="surrogateescape")
        self.flags = [*SOURCE_FLAGS, *" ".join(self.directives("FLAGS")).split(), *options.flags]
        self.is_ir = source.suffix == ".ll"
        self.is_kernel = source.suffix == ".cl" or bool(launch.KERNEL.search(self.text))
        self.expecting = self.is_ir and bool(expectations.parse(self.text))
        self.program, self.ir = cache(self.make_program), cache(self.make_ir)
        self.how, self.on_host = cache(self.plan_run), cache(self.run_on_host)

    def directives(self, name: str) -> list[str]:
        return expectations.directives(self.text, name)

    def make_program(self, machine: Machine, level: str) -> str:
        """The IR, before it gets a harness."""
        if self.is_kernel and isinstance(machine, CPU):
            raise Misfit("a kernel needs a GPU")
        if self.is_ir:
            named = re.search(r'^target triple = "(.*)"|\b(spir|amdgpu)_kernel\b', self.text, re.M)
            own = named and (named[1] or named[2].replace("amdgpu", "amdgcn"))
            if own and family(own) in ("arm", "hexagon", "spir", "amdgcn"):
                if family(own) != family(machine.triple):
                    raise Misfit(f"the IR is for {own}")
                return self.text
            return retarget(self.text)
        try:
            emit = [level, *self.flags, "-S", "-emit-llvm", "-o", "-"]
            return capture([*machine.clang, *emit, self.source])
        except Failure as failure:
            raise Misfit(reason(failure)) from failure

    def make_ir(self, machine: Machine, level: str) -> Path:
        if self.is_ir and level != "-O0":
            return self.ir(machine, "-O0")
        ir = self.work / f"{machine.name}{level}.ll"
        if self.is_kernel:
            ir.write_text(self.program(machine, level))
        else:
            machine.add_harness(self.program(machine, level), ir)
        return ir

    def plan_run(self, machine: Machine) -> Run:
        options = self.options
        if not self.is_kernel:
            return Run(options.seconds, expecting=self.expecting)
        arguments = options.arguments or " ".join(self.directives("ARGS")).split()
        ir = self.program(machine, "-O0")
        return Run(options.seconds, launch.plan(ir, options.kernel, options.sizes, arguments))

    def llc(self, cell: Cell[Machine], ir: Path, *flags: str | Path) -> str:
        selection = [*SELECTORS[cell.selector], *["-verify-machineinstrs"] * self.options.verify]
        return capture([*cell.machine.llc, *selection, cell.level, ir, *flags], timeout=600)

    def build_and_run(self, *parts: tuple[Cell[Machine], Path]) -> Outcome:
        """Compiles each part's IR in its cell, and runs what they link to."""
        machine = parts[0][0].machine
        with tempfile.TemporaryDirectory(dir=self.work) as scratch:
            objects = [Path(scratch) / f"{index}.o" for index in range(len(parts))]
            linked = Path(scratch) / "linked"
            try:
                for (cell, ir), compiled in zip(parts, objects, strict=True):
                    self.llc(cell, ir, "-filetype=obj", "-o", compiled)
            except Failure as failure:
                if "exit status 1\n" in str(failure) and not INTERNAL.search(str(failure)):
                    raise Misfit(reason(failure)) from failure
                return Outcome(mishap=f"llc fails: {reason(failure)}")
            try:
                machine.link(objects, linked)
            except Failure as failure:
                return Outcome(mishap=f"does not link: {reason(failure)}")
            return machine.run(linked, self.how(machine))

    def run(self, cell: Cell[Machine]) -> Outcome:
        return self.build_and_run((cell, self.ir(cell.machine, cell.level)))

    def reference(self, machine: Machine) -> Outcome | None:
        """The host's result, if it can run the file."""
        if self.expecting:
            return Outcome()
        if not self.is_kernel:
            return self.on_host(tuple(machine.host_flags))
        how = self.how(machine)
        if self.is_ir or not how.launch:
            return None
        # The OpenCL runtime has a compiler of its own.
        expanded = self.work / "host.cl"
        prepare = ["--target=spir64", "-cl-no-stdinc", "-E", "-frewrite-includes", *self.flags]
        defined = [f"#define {f[2:].replace('=', ' ', 1)}\n" for f in self.flags if f[:2] == "-D"]
        text = capture([LLVM / "bin/clang", *prepare, self.source])
        expanded.write_text(NO_CONTRACTION + "".join(defined) + text)
        outcome = run_kernel(opencl_command(expanded, how.launch), how.launch, how.seconds)
        return None if outcome.mishap else outcome

    def run_on_host(self, flags: tuple[str, ...]) -> Outcome | None:
        source, program = self.source, self.work / f"host{len(flags)}"
        if self.is_ir:
            source = program.with_suffix(".ll")
            source.write_text(retarget(self.text), errors="surrogateescape")
        try:
            libraries = ["-lm", "-latomic"]
            capture([LLVM / "bin/clang", *flags, *self.flags, source, *libraries, "-o", program])
        except Failure:
            return None
        return observe([program], self.options.seconds)
