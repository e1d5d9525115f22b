"""What a program executes in its own functions, and what llvm-mca makes of that."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import spirv
from ..cells import Platform
from ..shell import LLVM, Command, Failure, capture

ROUNDS = 10
IMPLIED_IT = "-arm-implicit-it=always"
# The rest of the work is taken to cost what this share does.
MODELLED = 0.99


@dataclass(frozen=True)
class Run:
    """Instructions that execute one after another, `count` times."""

    function: str
    address: int
    length: int
    count: int

    @property
    def steps(self) -> int:
        return self.length * self.count


def list_functions(files: Sequence[Path]) -> list[tuple[int, str]]:
    table = capture([LLVM / "bin/llvm-readelf", "--symbols", "--wide", *files])
    found = re.findall(r": (\w+) +\w+ FUNC +\w+ +\w+ +\d+ (\S+)", table)
    return sorted((int(address, 16) & ~1, name) for address, name in found)


def find_runs(platform: Platform, program: Path, objects: Sequence[Path]) -> list[Run]:
    """Those in the functions that `objects` define, the hottest first."""
    plugin = spirv.host("count-blocks", "-shared", "-fPIC")
    listed = capture([*platform.emulator, "-plugin", plugin, program], errors=True)
    functions = list_functions([program])
    own = {name for _, name in list_functions(objects)}
    runs = []
    for line in listed.splitlines():
        address, length, count = map(int, line.split())
        _, name = functions[bisect(functions, address, key=lambda entry: entry[0]) - 1]
        if name in own:
            runs.append(Run(name, address, length, count))
    return sorted(runs, key=lambda run: -run.steps)


def as_input(instruction: str) -> list[str]:
    """What stands for an instruction that some model lacks, or would charge 100 cycles for.

    A call is a branch, and a list is an access for every two registers.
    """
    instruction = re.sub(r"0x\w+ <.*", ".", instruction).partition("@")[0]
    if re.match(r"it[te]*\t", instruction):
        return []
    if listed := re.match(r"(v?)(push|pop|ldm|stm)\S*\t(\w*).*{(.*)}", instruction):
        unit, verb, base, names = listed.groups()
        access = unit + ("ldr" if verb in ("pop", "ldm") else "str")
        registers = names.replace("pc", "lr").split(", ")[:: 1 if "d" in names else 2]
        return [f"{access}\t{name}, [{base or 'sp'}]" for name in reversed(registers)]
    instruction = re.sub(r"^blx?(\w\w)?\t\.", r"b\1\t.", instruction)
    return [re.sub(r"^blx", "bx", instruction)]


def count_cycles(program: Path, runs: Sequence[Run], cpu: str, triple: str) -> float:
    """Each run costs what it does as a loop, with every branch foreseen and no cache missed."""
    dump: Command = [LLVM / "bin/llvm-objdump", "-d", "--no-show-raw-insn", "--mcpu=cortex-a57"]
    listing = re.findall(r"^ *(\w+): +\t(.*)", capture([*dump, program]), re.M)
    places = {int(address, 16): n for n, (address, _) in enumerate(listing)}
    total = sum(run.steps for run in runs)
    regions, hot, covered = [], [], 0
    for run in runs:
        if covered >= MODELLED * total:
            break
        start = places[run.address]
        code = [line for _, text in listing[start : start + run.length] for line in as_input(text)]
        regions += ["@ LLVM-MCA-BEGIN", *code, "@ LLVM-MCA-END"]
        hot.append(run)
        covered += run.steps
    source = program.with_suffix(".mca")
    source.write_text("\n".join(regions) + "\n")
    model = [f"-mtriple={triple}", f"-mcpu={cpu}", f"-iterations={ROUNDS}", IMPLIED_IT]
    model += ["-mattr=+neon"] * ("cortex-a" in cpu)
    views = ["-all-views=false", "-summary-view", "-skip-unsupported-instructions=lack-sched"]
    report = capture([LLVM / "bin/llvm-mca", *model, *views, source])
    costs = [int(cycles) / ROUNDS for cycles in re.findall(r"Total Cycles: +(\d+)", report)]
    if len(costs) != len(hot):
        raise Failure(f"llvm-mca weighed {len(costs)} of the {len(hot)} runs in {source}")
    return sum(cost * run.count for cost, run in zip(costs, hot, strict=True)) * total / covered
