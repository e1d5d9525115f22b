"""Records which of the compilers' functions call each other, for the linker to order them by."""

import re
import tempfile
from collections import Counter
from pathlib import Path

from .shell import BUILD, ROOT, Command, capture, in_parallel

GRAPH = BUILD / "call-graph.txt"
ARM, HEXAGON = "arm-linux-gnueabihf", "hexagon-unknown-linux-musl"
AMDGPU, SPIRV = "amdgcn-amd-amdhsa", "spirv64"
# None of the benchmark's programs is among these.
LESSONS = [
    ("test/Run/frames.c", ARM, "-O0", "-g"),
    ("test/Run/vectors.c", ARM, "-O0"),
    ("test/Run/control-flow.c", ARM, "-O2", "-g"),
    ("test/Run/Inputs/exceptions.cpp", ARM, "-O2"),
    ("test/Run/Linked/sjlj.cpp", ARM, "-O0", "-g", "-Wno-dynamic-exception-spec"),
    ("docs/examples/bare/sieve.c", HEXAGON, "-O0"),
    ("docs/examples/bare/sieve.c", HEXAGON, "-O2"),
    ("test/Run/AMDGPU/floats.cl", AMDGPU, "-O0", "-cl-std=CL2.0", "-nogpulib"),
    ("test/Run/AMDGPU/control-flow.cl", AMDGPU, "-O2", "-cl-std=CL2.0", "-nogpulib"),
    ("test/Run/OpenCL/functions.cl", SPIRV, "-O0", "-cl-std=CL2.0"),
    ("test/Run/OpenCL/calls.cl", SPIRV, "-O2", "-cl-std=CL2.0"),
]


def count_calls(command: Command) -> Counter[tuple[str, str]]:
    with tempfile.NamedTemporaryFile("r") as profile:
        options = ["--tool=callgrind", "--demangle=no", "--compress-strings=no"]
        options += ["--separate-recs=1", f"--callgrind-out-file={profile.name}"]
        capture(["valgrind", "--quiet", *options, *command, "-o", "-"])
        entries = re.findall(r"(?m)^(fn|cfn|calls)=(\S+)", profile.read())
    calls: Counter[tuple[str, str]] = Counter()
    latest = {}
    for key, value in entries:
        latest[key] = value
        if key == "calls":
            calls[latest["fn"], latest["cfn"]] += int(value)
    return calls


def record_call_graph() -> None:
    clang: Command = [BUILD / "bin/clang", "-c", "-w"]
    built = capture([*clang, "--print-targets"]).split()
    commands: list[Command] = [
        [*clang, ROOT / file, f"--target={triple}", *flags]
        for file, triple, *flags in LESSONS
        if triple.split("-")[0] in built
    ]
    with tempfile.TemporaryDirectory() as scratch:
        bitcode = Path(scratch) / "lesson.bc"
        capture([*commands[0], "-emit-llvm", "-o", bitcode])
        commands.append([BUILD / "bin/llc", "-O0", "-filetype=obj", bitcode])
        calls: Counter[tuple[str, str]] = Counter()
        for _, counted in in_parallel("profiles", count_calls, commands):
            calls += counted
    GRAPH.write_text("".join(f"{a} {b} {count}\n" for (a, b), count in sorted(calls.items())))
