"""Real OpenCL programs, from Debian's packages, for both GPU targets in every cell."""

import re
import shlex
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from . import piglit, spirv
from .amdgpu import AMDGPU
from .cells import Cell
from .gpu import Device
from .known_faults import KnownFaults
from .piglit_tester import Tester
from .shell import CACHE, LLVM, Failure, capture, failure_of, in_parallel

HASHCAT_FLAGS = [
    *("-DKERNEL_STATIC", "-DINCLUDE_PATH=.", "-DXM2S(x)=#x", "-DM2S(x)=XM2S(x)"),
    *("-DVENDOR_ID=64", "-DDEVICE_TYPE=4", "-DLOCAL_MEM_TYPE=1", "-DVECT_SIZE=1"),
    *("-DDGST_R0=0", "-DDGST_R1=1", "-DDGST_R2=2", "-DDGST_R3=3", "-DDGST_ELEM=4"),
    "-DFIXED_LOCAL_SIZE=64",
]
# hashcat has 1,189 files that are much alike.
HASHCAT_STRIDE = 60


@dataclass(frozen=True)
class Outcome:
    cell: Cell[Device]
    faults: list[str]
    # Why nothing was checked, or how many sections were not.
    left_out: str = ""
    lost_sections: int = 0


@dataclass(frozen=True)
class Program:
    name: str
    # Takes a scratch folder and the cells to try.
    check: Callable[[Path, Sequence[Cell[Device]]], Iterator[Outcome]]


def unpack(package: str, *members: str) -> Path:
    """Part of a Debian package. Installed whole, these would take gigabytes."""
    folder = CACHE / package
    if not folder.exists():
        unfinished = folder.with_suffix(".partial")
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        capture(["apt-get", "download", package], cwd=unfinished)
        (archive,) = unfinished.iterdir()
        extract = f'dpkg-deb --fsys-tarfile "$0" | tar -x --wildcards {shlex.join(members)}'
        capture(["sh", "-c", extract, archive], cwd=unfinished)
        archive.unlink()
        unfinished.rename(folder)
    return folder


def opencl_flags(source: Path) -> list[str]:
    return ["-xcl", "-cl-std=CL1.2", "-w", f"-I{source.parent}"]


def darktable_sources() -> list[Path]:
    folder = unpack("darktable", "*/darktable/kernels") / "usr/share/darktable/kernels"
    return sorted(folder.glob("*.cl"))


def darktable_ir(source: Path, device: Device, level: str, output: Path) -> Path:
    return device.emit_ir(source, level, opencl_flags(source), output)


def hashcat_ir(source: Path, device: Device, level: str, output: Path) -> Path:
    """Most of a file is functions that it does not use, which go before it is optimized."""
    flags = [*opencl_flags(source), *HASHCAT_FLAGS, "-Xclang", "-disable-llvm-passes"]
    device.emit_ir(source, level, flags, output)
    passes = f"-passes=internalize,globaldce,default<{level[1:]}>"
    capture(
        [LLVM / "bin/opt", passes, "-internalize-public-api-list=m[0-9]*", output, "-o", output]
    )
    return output


def try_cells(
    make_ir: Callable[[Device, str, Path], Path],
    use: Callable[[Device, Path], list[str]] | None,
    work: Path,
    cells: Sequence[Cell[Device]],
) -> Iterator[Outcome]:
    """Makes a module in each cell, for `use` to find the faults of.

    With no use, it is checked the more thoroughly.
    """
    # Selectors often agree on a small program.
    found: dict[bytes, list[str]] = {}

    def attempt(cell: Cell[Device]) -> list[str]:
        ir = work / f"{cell.machine.ir_name(cell.level)}.bc"
        if not ir.exists():
            make_ir(cell.machine, cell.level, ir)
        # At -O0, darktable calls inline functions that have no external definition.
        module = cell.machine.compile(
            cell, ir, work, thorough=not use, link=bool(use) or cell.level != "-O0"
        )
        if (contents := module.read_bytes()) not in found:
            if cell.machine in (spirv.SPIRV64, spirv.SPIRV32):
                spirv.check_for_drivers(module)
            found[contents] = use(cell.machine, module) if use else []
        return found[contents]

    for cell in cells:
        try:
            yield Outcome(cell, attempt(cell))
        except Failure as failure:
            yield Outcome(cell, [str(failure)])


def validated(make_ir: Callable[[Path, Device, str, Path], Path], source: Path) -> Program:
    return Program(source.stem, partial(try_cells, partial(make_ir, source), None))


def darktable() -> list[Program]:
    return [validated(darktable_ir, source) for source in darktable_sources()]


def hashcat_folder() -> Path:
    return unpack("hashcat-data", "*/hashcat/OpenCL") / "usr/share/hashcat/OpenCL"


def hashcat() -> list[Program]:
    sources = sorted(hashcat_folder().glob("m*.cl"))
    return [validated(hashcat_ir, path) for path in sources[::HASHCAT_STRIDE]]


def piglit_folder() -> Path:
    tests = ("*/tests/cl/program/execute", "*/generated_tests/cl")
    tester = ("*/bin/cl-program-tester", "*/libpiglitutil.so*", "*/libpiglitutil_cl.so*")
    return unpack("piglit", *tests, *tester) / "usr/lib/x86_64-linux-gnu/piglit"


def piglit_ir(test: piglit.Test, device: Device, level: str, output: Path) -> Path:
    source = test.write(output.parent).with_name(test.source.name)
    return device.emit_ir(source, level, [*opencl_flags(test.source), *test.flags], output)


def check_on_runtime(
    test: piglit.Test, work: Path, cells: Sequence[Cell[Device]]
) -> Iterator[Outcome]:
    tester = Tester(piglit_folder(), test)
    if not (sound := tester.find_sound_sections()):
        yield from (Outcome(cell, [], "fail from source") for cell in cells)
        return

    def use(_: Device, module: Path) -> list[str]:
        return tester.find_faults(sound, module)

    for outcome in try_cells(partial(piglit_ir, test), use, work, cells):
        yield replace(outcome, lost_sections=len(test.sections) - len(sound))


def check_on_simulator(
    test: piglit.Test, work: Path, cells: Sequence[Cell[Device]], only: Sequence[str] = ()
) -> Iterator[Outcome]:
    """Runs all sections, or `only` these. Vulkan's launcher takes the simulator's arguments."""
    sections = [part for part in test.sections if not only or part.get("name") in only]

    def simulate(device: Device, module: Path) -> list[str]:
        launcher = device.simulator if isinstance(device, AMDGPU) else spirv.VULKAN_KERNELS.launcher
        runs = [
            (part.get("name"), failure_of(partial(part.run, launcher, module))) for part in sections
        ]
        return [f"'{name}': {fault}" for name, fault in runs if fault]

    if test.can_be_simulated:
        yield from try_cells(partial(piglit_ir, test), simulate, work, cells)
    else:
        yield from (Outcome(cell, [], "cannot be simulated") for cell in cells)


def check_piglit(path: Path, work: Path, cells: Sequence[Cell[Device]]) -> Iterator[Outcome]:
    test = piglit.Test(path)
    if not test.sections:
        raise Failure(f"{path} has no sections")
    if modules := [cell for cell in cells if cell.machine == spirv.SPIRV64]:
        yield from check_on_runtime(test, work, modules)
    # Vulkan is held to what OpenCL can do.
    if shaders := [cell for cell in cells if cell.machine == spirv.VULKAN_KERNELS]:
        if sound := Tester(piglit_folder(), test).find_sound_sections():
            yield from check_on_simulator(test, work, shaders, sound)
        else:
            yield from (Outcome(cell, [], "fail from source") for cell in shaders)
    chips = [cell for cell in cells if isinstance(cell.machine, AMDGPU)]
    yield from check_on_simulator(test, work, chips)


def piglit_programs() -> list[Program]:
    tests = [path for kind in ("cl", "program_test") for path in piglit_folder().rglob(f"*.{kind}")]
    return [Program(test.stem, partial(check_piglit, test)) for test in sorted(tests)]


CORPORA: dict[str, Callable[[], list[Program]]] = {
    "darktable": darktable,
    "hashcat": hashcat,
    "piglit": piglit_programs,
}


def summarize(outcomes: Sequence[Outcome]) -> str:
    """One cell's figure, with what it leaves out."""
    tried = [outcome for outcome in outcomes if not outcome.left_out]
    omissions = Counter(outcome.left_out for outcome in outcomes if outcome.left_out)
    omissions["sections fail from source"] = sum(outcome.lost_sections for outcome in tried)
    figure = f"{sum(not outcome.faults for outcome in tried)} of {len(tried)} pass"
    return figure + "".join(f"; {count} more {why}" for why, count in omissions.items() if count)


def run_corpus(name: str, cells: Sequence[Cell[Device]], work: Path, every: int, only: str) -> int:
    """Prints each fault and a summary. Returns the number of faults that are not listed."""
    if name == "piglit":
        cells = [cell for cell in cells if cell.machine != spirv.SPIRV32]
    if name == "hashcat":
        # Inlined whole, a file keeps the structurizer and the machine verifier busy for minutes.
        cells = [cell for cell in cells if cell.machine != spirv.VULKAN_KERNELS]

    def check(program: Program) -> list[Outcome]:
        chosen = [cell for cell in cells if re.search(only, f"{program.name} {cell}")]
        folder = work / name / program.name
        folder.mkdir(parents=True, exist_ok=True)
        return list(program.check(folder, chosen)) if chosen else []

    programs = CORPORA[name]()
    known = KnownFaults(name, [program.name for program in programs])
    results: dict[Cell[Device], list[Outcome]] = defaultdict(list)
    faults = listed = 0
    for program, outcomes in in_parallel(name, check, programs[::every]):
        for outcome in outcomes:
            results[outcome.cell].append(outcome)
            surprises = known.surprises(program.name, str(outcome.cell), outcome.faults)
            for surprise in surprises:
                print(f"FAIL: {program.name} in {outcome.cell}: {surprise}", flush=True)
            faults += bool(surprises)
            listed += bool(outcome.faults and not surprises)
    if not results:
        raise Failure(f"no case of {name} matches '{only}'")
    for cell, outcomes in results.items():
        print(f"{name} {cell}: {summarize(outcomes)}")
        # Such as when the runtime does not work at all.
        if 2 * sum(bool(outcome.left_out) for outcome in outcomes) > len(outcomes):
            print(f"FAIL: most of {name} is left out in {cell}")
            faults += 1
    print(f"{name}: {faults} faults, and {listed} that are listed")
    return faults
