"""Real OpenCL programs, from Debian's packages, for both GPU targets in every cell."""

import json
import re
import shlex
import shutil
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import piglit, spirv
from .gpu import Cell, Device
from .shell import CACHE, LLVM, ROOT, Failure, capture, failure_of, in_parallel

HASHCAT_FLAGS = [
    *("-DKERNEL_STATIC", "-DINCLUDE_PATH=.", "-DXM2S(x)=#x", "-DM2S(x)=XM2S(x)"),
    *("-DVENDOR_ID=64", "-DDEVICE_TYPE=4", "-DLOCAL_MEM_TYPE=1", "-DVECT_SIZE=1"),
    *("-DDGST_R0=0", "-DDGST_R1=1", "-DDGST_R2=2", "-DDGST_R3=3", "-DDGST_ELEM=4"),
    "-DFIXED_LOCAL_SIZE=64",
]
# hashcat has 1,189 files that are much alike.
HASHCAT_STRIDE = 60
EXCEPTIONS = ROOT / "test/Corpus/piglit-spirv.txt"
UNSOUND_KERNELS = ROOT / "test/Corpus/piglit-amdgpu.txt"


@dataclass(frozen=True)
class Outcome:
    cell: Cell
    fault: str | None


@dataclass(frozen=True)
class Program:
    name: str
    # Takes a scratch folder and the cells to try. Yields nothing if there is nothing to check.
    check: Callable[[Path, Sequence[Cell]], Iterator[Outcome]]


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
    use: Callable[[Path], None] | None,
    work: Path,
    cells: Sequence[Cell],
) -> Iterator[Outcome]:
    """Makes a module in each cell, for `use`. With no use, it is checked the more thoroughly."""
    # Selectors often agree on a small program.
    passed = set()

    def attempt(cell: Cell) -> None:
        ir = work / f"{cell.device.ir_name(cell.level)}.bc"
        if not ir.exists():
            make_ir(cell.device, cell.level, ir)
        # At -O0, darktable calls inline functions that have no external definition.
        module = cell.compile(ir, work, thorough=not use, link=bool(use) or cell.level != "-O0")
        if use and module.read_bytes() not in passed:
            use(module)
            passed.add(module.read_bytes())

    for cell in cells:
        yield Outcome(cell, failure_of(partial(attempt, cell)))


def validated(make_ir: Callable[[Path, Device, str, Path], Path], source: Path) -> Program:
    return Program(source.stem, partial(try_cells, partial(make_ir, source), None))


def darktable() -> list[Program]:
    return [validated(darktable_ir, source) for source in darktable_sources()]


def hashcat() -> list[Program]:
    folder = unpack("hashcat-data", "*/hashcat/OpenCL") / "usr/share/hashcat/OpenCL"
    return [validated(hashcat_ir, path) for path in sorted(folder.glob("m*.cl"))[::HASHCAT_STRIDE]]


def piglit_folder() -> Path:
    tests = ("*/tests/cl/program/execute", "*/generated_tests/cl")
    tester = ("*/bin/cl-program-tester", "*/libpiglitutil.so*", "*/libpiglitutil_cl.so*")
    return unpack("piglit", *tests, *tester) / "usr/lib/x86_64-linux-gnu/piglit"


def run_piglit(test: Path, module: Path | None) -> list[str]:
    """The sections of a test that pass, from its source or from a module."""
    folder = piglit_folder()
    command = [*spirv.opencl_environment(), f"LD_LIBRARY_PATH={folder}/lib"]
    if module:
        shim = spirv.host("substitute-module", "-shared", "-fPIC", "-lOpenCL")
        command += [f"LD_PRELOAD={shim}", f"TRELLIS_MODULE={module}"]
    command += ["timeout", "300", folder / "bin/cl-program-tester", test]
    output = subprocess.run(command, capture_output=True, errors="replace", check=False).stdout
    return re.findall(r'^PIGLIT: \{"subtest": \{"(.*)" : "pass"\}\}', output, re.M)


def passing_from_source(test: Path) -> set[str]:
    """This does not depend on the compiler, so it is kept."""
    record = test.with_name(f"{test.name}.{'-'.join(spirv.OPENCL_RUNTIME)}.json")
    if not record.exists():
        record.write_text(json.dumps(run_piglit(test, None)))
    return set(json.loads(record.read_text()))


def piglit_ir(test: piglit.Test, device: Device, level: str, output: Path) -> Path:
    return device.emit_ir(test.source, level, [*opencl_flags(test.source), *test.flags], output)


def check_piglit(path: Path, work: Path, cells: Sequence[Cell]) -> Iterator[Outcome]:
    test = piglit.Test(path)

    def on_runtime(module: Path) -> None:
        if lost := expected - set(run_piglit(path, module)):
            raise Failure(f"{len(lost)} of {len(expected)} sections fail, such as '{min(lost)}'")

    def on_simulator(module: Path) -> None:
        unsound = re.findall(rf"^{re.escape(path.stem)} (\w+): ", UNSOUND_KERNELS.read_text(), re.M)
        sound = [part for part in test.sections if part.get("kernel_name") not in unsound]
        runs = [(part.get("name"), failure_of(partial(part.run, module))) for part in sound]
        if faults := [f"'{name}': {fault}" for name, fault in runs if fault]:
            raise Failure(f"{len(faults)} of {len(runs)} sections fail, such as {faults[0]}")

    modules = [cell for cell in cells if isinstance(cell.device, spirv.SPIRV)]
    if modules and (expected := passing_from_source(path)):
        yield from try_cells(partial(piglit_ir, test), on_runtime, work, modules)
    if test.can_be_simulated:
        others = [cell for cell in cells if cell not in modules]
        yield from try_cells(partial(piglit_ir, test), on_simulator, work, others)


def piglit_programs() -> list[Program]:
    tests = [path for kind in ("cl", "program_test") for path in piglit_folder().rglob(f"*.{kind}")]
    return [Program(test.stem, partial(check_piglit, test)) for test in sorted(tests)]


CORPORA: dict[str, Callable[[], list[Program]]] = {
    "darktable": darktable,
    "hashcat": hashcat,
    "piglit": piglit_programs,
}


def is_listed(name: str, outcome: Outcome) -> bool:
    # That chip has no image instructions.
    if "on gfx942, the intrinsic llvm.amdgcn.image." in (outcome.fault or ""):
        return True
    return outcome.cell.device == spirv.SPIRV64 and f"\n{name}: " in EXCEPTIONS.read_text()


def run_corpus(name: str, cells: Sequence[Cell], work: Path, every: int, only: str) -> int:
    """Prints each fault and a summary. Returns the number of faults that are not listed."""
    if name == "piglit":
        cells = [cell for cell in cells if cell.device != spirv.SPIRV32]

    def check(program: Program) -> list[Outcome]:
        chosen = [cell for cell in cells if re.search(only, f"{program.name} {cell}")]
        folder = work / name / program.name
        folder.mkdir(parents=True, exist_ok=True)
        return list(program.check(folder, chosen)) if chosen else []

    total: Counter[Cell] = Counter()
    passed: Counter[Cell] = Counter()
    faults = 0
    for program, outcomes in in_parallel(name, check, CORPORA[name]()[::every]):
        for outcome in outcomes:
            total[outcome.cell] += 1
            passed[outcome.cell] += not outcome.fault
            if outcome.fault and not is_listed(program.name, outcome):
                print(f"FAIL: {program.name} in {outcome.cell}: {outcome.fault}", flush=True)
                faults += 1
    if not total:
        raise Failure(f"no case of {name} matches '{only}'")
    for cell in total:
        print(f"{name} {cell}: {passed[cell]} of {total[cell]} pass")
    print(f"{name}: {faults} faults, and {total.total() - passed.total() - faults} that are listed")
    return faults
