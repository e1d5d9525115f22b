"""IR that was not written for Trellis: the inputs of upstream's tests, and llvm-stress's."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from . import amdgpu, upstream
from .shell import CACHE, LLVM, capture
from .verdicts import Kind, judge

# Each target's default triple and CPU.
TARGETS = {
    "ARM": ("-mtriple=arm-linux-gnueabihf",),
    "Hexagon": ("-mtriple=hexagon-unknown-linux-musl",),
    "AMDGPU": ("-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"),
    "SPIRV": ("-mtriple=spirv64",),
}
FOLDERS = {
    "Generic": TARGETS["ARM"],
    "Thumb2": ("-mtriple=thumbv7-linux-gnueabihf",),
    **TARGETS,
}
# A file is set aside if each of its RUN lines that names a target matches one of these.
SET_ASIDE = {
    "R600": r"(triple|march)[= ]\W?r600",
    "not ELF": r"(triple|target)[= ]\S*-(apple|darwin|ios|macos|tvos|watchos|none-macho|win)",
}
TARGET_INTRINSIC = re.compile(
    r"^[^;\n]*\bcall\b.*@llvm\.(arm|aarch64|amdgcn|r600|hexagon|spv|dx|x86)\.", re.M
)
INLINE_ASSEMBLY = re.compile(r'^[^;\n]*\basm( \w+)* "(?!", "(~\{memory\})?"\()', re.M)


@dataclass(frozen=True)
class Input:
    group: str
    name: str
    path: Path
    flags: tuple[str, ...]
    # Whether it has neither a target's intrinsic nor inline assembly.
    portable: bool = True
    # Whether upstream's llc is known to compile it with these flags.
    possible: bool = False


def upstream_tests() -> Path:
    folder = CACHE / f"llvm-{upstream.VERSION}-codegen"
    if not folder.exists():
        unfinished = folder.with_name(f"{folder.name}.partial")
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        source = upstream.download()
        upstream.verify(source, upstream.SHA256)
        members = [f"*/llvm/test/CodeGen/{name}/*.ll" for name in FOLDERS]
        capture(["tar", "-xf", source, "--wildcards", "--strip-components=4", *members], unfinished)
        unfinished.rename(folder)
    return folder


def reason_to_set_aside(text: str) -> str | None:
    runs = [line for line in re.findall(r"RUN:.*", text.replace("\\\n", " ")) if "llc" in line]
    triple = "".join(re.findall(r'^target triple = "(.*)"', text, re.M))
    features = " ".join(re.findall(r'"target-features"="(.*?)"', text))
    # A line that names no triple takes the file's.
    targets = [
        f"{line} {features}" + f" -mtriple={triple}" * ("-mtriple" not in line)
        for line in runs or [""]
    ]
    reasons = [
        next((name for name, rule in SET_ASIDE.items() if re.search(rule, target)), None)
        for target in targets
    ]
    return reasons[0] if all(reasons) else None


def retarget(text: str) -> str:
    """Leaves the choice of target to the command line."""
    text = re.sub(r"^target (triple|datalayout) =.*", "", text, flags=re.M)
    return re.sub(
        r'"(target-cpu|target-features|tune-cpu)"\s*=\s*"[^"]*"', '"corpus.retargeted"', text
    )


def choose_vectors(text: str) -> tuple[str, ...]:
    """A file that is for HVX gets the newest, in the length of its intrinsics or its choice."""
    used = re.findall(r"call .*@llvm\.hexagon\.V6\.[\w.]+", text)
    is_long = "128B" in used[0] if used else "length128b" in text
    length = f"+hvx-length{128 if is_long else 64}b"
    return "-mcpu=hexagonv73", f"-mattr=+hvxv73,+hvx-ieee-fp,{length}"


def choose_group(folder: str, text: str) -> tuple[str, tuple[str, ...]]:
    """The files for a vector unit are counted apart, and get a core that has it."""
    if folder == "Hexagon" and re.search(r"\+hvx|-mhvx", text):
        return "HVX", (*FOLDERS[folder], *choose_vectors(text))
    if folder == "Thumb2" and "+mve" in text:
        return "MVE", ("-mtriple=thumbv8.1m.main-none-eabihf", "-mcpu=cortex-m55")
    return folder, FOLDERS[folder]


def upstream_names() -> list[str]:
    root = upstream_tests()
    return [str(path.relative_to(root)) for path in root.rglob("*.ll")]


def upstream_inputs(work: Path, every: int) -> Iterator[Input]:
    root = upstream_tests()
    for folder in FOLDERS:
        for path in sorted((root / folder).rglob("*.ll"))[::every]:
            text, name = path.read_text("latin-1"), path.relative_to(root)
            if not reason_to_set_aside(text):
                (work / name).parent.mkdir(parents=True, exist_ok=True)
                (work / name).write_text(retarget(text), "latin-1")
                special = TARGET_INTRINSIC.search(text) or INLINE_ASSEMBLY.search(text)
                group, flags = choose_group(folder, text)
                yield Input(group, str(name), work / name, flags, not special)


def choose_chip(given: Input) -> Input:
    """Gives an input of AMDGPU's the first flags with which upstream compiles it.

    The chips that its RUN lines name come first. Only PAL has graphics.
    """
    text = given.path.read_text("latin-1")
    chips = [
        (f"-mcpu={found[1]}", *["-mattr=+wavefrontsize64"] * ("+wavefrontsize64" in line))
        for line in re.findall(r"RUN:.*", text)
        if (found := re.search(r"-mcpu=([\w-]+)", line)) and found[1] in amdgpu.CHIPS
    ]
    has_graphics = re.search(r"^define .*amdgpu_(?!kernel|gfx)\w+ ", text, re.M)
    triple = "-mtriple=amdgcn-amd-amdpal" if has_graphics else given.flags[0]
    for chip in list(dict.fromkeys([*chips, given.flags[1:]]))[:3]:
        if judge([LLVM / "bin/llc", triple, *chip, given.path]).kind == Kind.COMPILED:
            return replace(given, flags=(triple, *chip), possible=True)
    return given


def stress_inputs(work: Path, seeds: range) -> Iterator[Input]:
    for seed in seeds:
        path = work / f"stress-{seed}.ll"
        capture([LLVM / "bin/llvm-stress", f"-seed={seed}", "-o", path])
        for target, flags in TARGETS.items():
            yield Input(target, f"{target}/{path.name}", path, flags)
