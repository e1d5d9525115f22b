"""How fast OpenCL runtimes run our modules, beside their own builds of the same source."""

import math
import random
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from .. import install, kernels, spirv
from ..cells import CLANG, SELECTORS
from ..corpora import INPUTS
from ..shell import LLVM, Command, Failure, capture
from .comparison import table

RUNTIMES = {"Intel": spirv.OPENCL_RUNTIME, "PoCL": spirv.POCL}
SIDE = 512
WORDS = 4 * SIDE**2
# A kernel, its sizes, and its arguments: numbers, local:BYTES, or the names of files of data.
Launch = list[str | int | float]
DARKTABLE = ["colorspaces", "diffuse", "extended", "guided_filter", "hazeremoval"]
# PHP's MD5, bcrypt, and PBKDF2 with SHA-256.
HASHCAT = {"m00400": 256, "m03200": 16, "m10900": 128}
TILES = {"MWG": 32, "NWG": 32, "KWG": 16, "KWI": 2, "VWM": 4, "VWN": 4, "SA": 1, "SB": 1}


@dataclass(frozen=True)
class Program:
    corpus: str
    source: Path
    launches: Sequence[Launch]
    flags: Sequence[str] = ()


def write_data(work: Path) -> None:
    numbers = random.Random(0)
    floats = (numbers.uniform(0.05, 0.95) for _ in range(WORDS))
    (work / "floats").write_bytes(struct.pack(f"{WORDS}f", *floats))
    (work / "zeros").write_bytes(bytes(4 * WORDS))
    (work / "few-zeros").write_bytes(bytes(4096))


def small() -> Program:
    square, side = f"{2 * SIDE},{2 * SIDE}/16,16", 2 * SIDE
    launches: list[Launch] = [
        ["saxpy", f"{WORDS}/256", "floats", "floats", 0.5],
        ["sgemm", "256,256/16,16", "zeros", "floats", "floats", 256],
        ["stencil", square, "zeros", "floats", side],
        ["reduce", f"{WORDS}/256", "zeros", "floats", "local:1024"],
        ["bodies", "2048/64", "zeros", "floats", 2048],
    ]
    return Program("small", INPUTS / "Inputs/small-kernels.cl", launches)


def darktable(name: str) -> Program:
    """Takes up to six kernels whose only other arguments are floats, a width and a height."""
    source = next(path for path in kernels.darktable_sources() if path.stem == name)
    flags = [f"-I{source.parent}"]
    ir = capture([CLANG, "--target=spirv64", "-w", *flags, "-S", "-emit-llvm", source, "-o-"])
    values: dict[str, str | int | float] = {"image2d_t": "image:floats", "int": SIDE, "float": 0.6}
    launches = []
    for kernel, node in re.findall(r"spir_kernel void @(\w+).* !kernel_arg_base_type (!\d+)", ir):
        types = re.findall(r'"(.*?)"', ir.partition(f"\n{node} = ")[2].partition("\n")[0])
        if set(types) <= set(values) and types.count("int") == 2:
            launches.append([kernel, f"{SIDE},{SIDE}/16,16", *(values[type_] for type_ in types)])
    return Program("darktable", source, launches[:6], flags)


def hashcat(name: str, work: Path) -> Program:
    """The loop of a slow hash, on empty passwords."""
    items, folder = 16 if name == "m03200" else 512, kernels.hashcat_folder()
    limits = struct.pack("5I I 5I QQ", *[0] * 5, HASHCAT[name], *[0] * 5, 0, items)
    (work / f"{name}.limits").write_bytes(limits)
    buffers = ["zeros" if index in (0, 4) else "few-zeros" for index in range(24)]
    launch: Launch = [f"{name}_loop", f"{items}/{min(items // 16, 16)}", *buffers, f"{name}.limits"]
    flags = [flag for flag in kernels.HASHCAT_FLAGS if "FIXED_LOCAL" not in flag]
    flags += [f"-I{folder}", "-DFIXED_LOCAL_SIZE=1"]
    return Program("hashcat", folder / f"{name}-pure.cl", [launch], flags)


def clblast(work: Path) -> Iterator[Program]:
    folder = install.upstream_source("clblast", "trixie") / "src/kernels"

    def join(name: str, *parts: str) -> Path:
        """Its files are string literals of C++."""
        text = "".join((folder / f"{part}.opencl").read_text() for part in ("common", *parts))
        (work / f"{name}.cl").write_text(re.sub(r'^(R"\(|\)")$', "", text, flags=re.M))
        return work / f"{name}.cl"

    side = 2 * SIDE
    vector: Launch = ["floats", 0, 1]
    source = join("blas", "level1/level1", "level1/xaxpy", "level1/xdot", "level2/xgemv")
    matrix: Launch = [side, side, 0.5, 0.0, 0, "floats", 0, side]
    yield Program(
        "CLBlast",
        source,
        [
            ["Xaxpy", f"{WORDS}/64", WORDS, 0.5, *vector, *vector],
            ["Xdot", "8192/64", WORDS, *vector, *vector, "zeros", 0],
            ["Xgemv", f"{side}/64", *matrix, *vector, *vector, 0, 0, 0, 0],
        ],
    )
    source = join("gemm", "level3/level3", *(f"level3/xgemm_part{n}" for n in range(1, 5)))
    tiles = [f"-D{name}={size}" for name, size in TILES.items()]
    launch: Launch = [
        "Xgemm",
        "64,64/8,8",
        256,
        256,
        256,
        0.5,
        0.0,
        "floats",
        "floats",
        "zeros",
        0,
        0,
    ]
    yield Program("CLBlast", source, [launch], tiles)


def spell(argument: str | int | float, work: Path) -> str:
    if not isinstance(argument, str):
        return "bytes:" + struct.pack("i" if isinstance(argument, int) else "f", argument).hex()
    kind, colon, name = argument.rpartition(":")
    return argument if kind == "local" else f"{kind}{colon}{work / name}"


def build(program: Program, selector: str, work: Path) -> list[Path]:
    """The source, our module of it, and the translator's of upstream's IR."""
    ours, ir, theirs = (work / f"built.{end}" for end in ("spv", "bc", "peer.spv"))
    flags: Command = ["--target=spirv64", "-w", "-O2", *program.flags, program.source]
    capture([CLANG, *flags, *(f"-mllvm={o}" for o in SELECTORS[selector]), "-c", "-o", ours])
    capture(
        [
            LLVM / "bin/clang",
            *flags,
            "-fno-slp-vectorize",
            "-fno-vectorize",
            "-emit-llvm",
            "-c",
            "-o",
            ir,
        ]
    )
    capture([spirv.translator(), ir, "-o", theirs])
    return [program.source, ours, theirs]


def measure(program: Program, selector: str, work: Path) -> Iterator[tuple[str, list[float]]]:
    """For each kernel, our ratio and the translator's on each runtime."""
    lines = [
        " ".join([str(kernel), str(sizes), *(spell(argument, work) for argument in arguments)])
        for kernel, sizes, *arguments in program.launches
    ]
    (work / "launches").write_text("\n".join(lines))
    options = " ".join(["-w", *program.flags])
    timer: Command = [spirv.host("time-opencl", "-lOpenCL", "-lm"), work / "launches", options]
    builds = build(program, selector, work)
    reports = [
        capture([*spirv.opencl_environment(runtime), *timer, *builds]).splitlines()
        for runtime in RUNTIMES.values()
    ]
    for (kernel, *_), *results in zip(program.launches, *reports, strict=True):
        ratios = []
        for name, result in zip(RUNTIMES, results, strict=True):
            source, wanted, ours, got, theirs, _ = map(float, result.split())
            if not math.isclose(got, wanted, rel_tol=1e-3):
                raise Failure(f"on {name}, our {kernel} leaves {got} and not {wanted}")
            ratios += [ours / source, theirs / source]
        yield str(kernel), ratios


def report(work: Path, selector: str = "SelectionDAG", only: str = "") -> str:
    spirv.install_runtimes()
    write_data(work)
    programs = [small(), *map(darktable, DARKTABLE), *(hashcat(n, work) for n in HASHCAT)]
    results = [
        (program.corpus, kernel, ratios)
        for program in [*programs, *clblast(work)]
        if program.launches and re.search(only, f"{program.corpus} {program.source.stem}")
        for kernel, ratios in measure(program, selector, work)
    ]
    columns = list(zip(*(ratios for _, _, ratios in results), strict=True))
    results.append(("**All**", "Geometric mean", [geometric_mean(own) for own in columns]))
    results.append(("**All**", "Worst", [max(own) for own in columns]))
    rows = ([corpus, kernel, *(f"{r:.2f}" for r in ratios)] for corpus, kernel, ratios in results)
    header = [f"{name}: {whose}" for name in RUNTIMES for whose in ("ours", "translator's")]
    return table(
        "OpenCL: run time, over that of the runtime's own build",
        ["Corpus", "Kernel", *header],
        rows,
    )
