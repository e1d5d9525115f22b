"""Real OpenCL programs, from Debian's packages, through SPIR-V in all six configurations."""

import json
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import spirv
from .cells import LEVELS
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


@dataclass(frozen=True)
class Outcome:
    cell: spirv.Cell
    fault: str | None


@dataclass(frozen=True)
class Program:
    name: str
    # Takes a scratch folder and the cells to try. Yields nothing if there is nothing to check.
    check: Callable[[Path, Sequence[spirv.Cell]], Iterator[Outcome]]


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


def darktable_ir(source: Path, triple: str, level: str, output: Path) -> Path:
    return spirv.emit_ir(source, triple, level, opencl_flags(source), output)


def hashcat_ir(source: Path, triple: str, level: str, output: Path) -> Path:
    """Most of a file is functions that it does not use, which go before it is optimized."""
    flags = [*opencl_flags(source), *HASHCAT_FLAGS, "-Xclang", "-disable-llvm-passes"]
    spirv.emit_ir(source, triple, level, flags, output)
    passes = f"-passes=internalize,globaldce,default<{level[1:]}>"
    capture(
        [LLVM / "bin/opt", passes, "-internalize-public-api-list=m[0-9]*", output, "-o", output]
    )
    return output


def try_cells(
    make_ir: Callable[[str, str, Path], Path],
    use: Callable[[Path], object],
    work: Path,
    cells: Sequence[spirv.Cell],
) -> Iterator[Outcome]:
    """Compiles and validates a module in each cell, and gives it to `use`."""

    def attempt(cell: spirv.Cell) -> None:
        ir = work / f"{cell.triple}{cell.level}.bc"
        if not ir.exists():
            make_ir(cell.triple, cell.level, ir)
        use(cell.compile(ir, work / f"{cell}.spv"))

    for cell in cells:
        yield Outcome(cell, failure_of(partial(attempt, cell)))


def validated(make_ir: Callable[[Path, str, str, Path], Path], source: Path) -> Program:
    return Program(source.stem, partial(try_cells, partial(make_ir, source), lambda _: None))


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


def piglit_ir(test: Path, triple: str, level: str, output: Path) -> Path:
    settings = dict(re.findall(r"^\s*(\w+): *([^#\n]*)", test.read_text("latin-1"), re.M))
    source = test.parent / settings.get("program_source_file", test.name).strip()
    flags = [*opencl_flags(source), *settings.get("build_options", "").split()]
    if settings.get("clc_version_min", "").strip() == "20":
        flags.append("-cl-std=CL2.0")
    return spirv.emit_ir(source, triple, level, flags, output)


def check_piglit(test: Path, work: Path, cells: Sequence[spirv.Cell]) -> Iterator[Outcome]:
    # Selectors often agree on a small program.
    results: dict[bytes, set[str]] = {}

    def run(module: Path) -> None:
        if (words := module.read_bytes()) not in results:
            results[words] = set(run_piglit(test, module))
        if lost := expected - results[words]:
            raise Failure(f"{len(lost)} of {len(expected)} sections fail, such as '{min(lost)}'")

    if expected := passing_from_source(test):
        yield from try_cells(partial(piglit_ir, test), run, work, cells)


def piglit() -> list[Program]:
    tests = [path for kind in ("cl", "program_test") for path in piglit_folder().rglob(f"*.{kind}")]
    return [Program(test.stem, partial(check_piglit, test)) for test in sorted(tests)]


# Each corpus, and the triples that it is compiled for.
CORPORA: dict[str, tuple[Callable[[], list[Program]], list[str]]] = {
    "darktable": (darktable, ["spirv64", "spirv32"]),
    "hashcat": (hashcat, ["spirv64", "spirv32"]),
    "piglit": (piglit, ["spirv64"]),
}


def known_failures() -> set[tuple[str, str]]:
    """The tests that are listed with a reason, and the levels at which they fail."""
    rows = re.findall(r"^([\w-]+)(?: (-O\d))?: ", EXCEPTIONS.read_text(), re.M)
    return {(name, level) for name, only in rows for level in ([only] if only else LEVELS)}


def run_corpus(name: str, work: Path, every: int, only: str) -> int:
    """Prints each fault and a summary. Returns the number of faults that are not listed."""
    spirv.install_runtimes()
    find_programs, triples = CORPORA[name]

    def check(program: Program) -> list[Outcome]:
        cells = [c for c in spirv.cells(*triples) if re.search(only, f"{program.name} {c}")]
        folder = work / name / program.name
        folder.mkdir(parents=True, exist_ok=True)
        return list(program.check(folder, cells)) if cells else []

    known, total, passed, faults = known_failures(), 0, 0, 0
    for program, outcomes in in_parallel(name, check, find_programs()[::every]):
        for outcome in outcomes:
            total += 1
            passed += not outcome.fault
            if outcome.fault and (program.name, outcome.cell.level) not in known:
                print(f"FAIL: {program.name} in {outcome.cell}: {outcome.fault}", flush=True)
                faults += 1
    if not total:
        raise Failure(f"no case of {name} matches '{only}'")
    print(f"{name}: {passed} of {total} pass; {total - passed - faults} more are listed")
    return faults
