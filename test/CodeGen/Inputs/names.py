"""Gives awkward names to functions, variables, sections and kernels, and reads them back."""

import json
import tempfile
from pathlib import Path

from trellis import amdgpu, spirv
from trellis.cells import CLANG, LLC, SELECTORS
from trellis.shell import LLVM, capture

NAMES = ["a b", 'a"b', '"', "a\\b", "été", "関数", "a;b", "a#b", "a//b", "a,b", "1a", "a}b", "a: b"]
NAMES += ["a\tb", "it's", "%s", "a+1", "$a1"]
# What an operand would be read as.
NAMES += ["r0", "PC", "lr", "v0", "s1", "vcc", "p0", "memw", "off"]
TRIPLES = ["armv7-linux-gnueabihf", "thumbv7-linux-gnueabihf", "hexagon-unknown-linux-musl"]


def spell(name):
    return '"' + "".join(f"\\{byte:02X}" for byte in name.encode()) + '"'


def functions(space):
    """Each calls itself, and returns the address of a variable."""
    return "".join(
        f"""@{spell(name + "v")} = addrspace({space}) global i32 1, section {spell(name + "d")}
        define ptr addrspace({space}) @{spell(name)}(ptr %p) section {spell(name + "t")} {{
          store ptr @{spell(name)}, ptr %p
          call ptr addrspace({space}) @{spell(name)}(ptr %p)
          ret ptr addrspace({space}) @{spell(name + "v")}
        }}
        """
        for name in NAMES
    )


def kernels(convention):
    return "".join(
        f"""define {convention} void @{spell(name)}(i32 %{spell(name)}) {{ ret void }}\n"""
        for name in NAMES
    )


def dump(compiled):
    """Each section's bytes and relocations, and the symbols."""
    flags = ["--elf-output-style=JSON", "--sections", "--symbols", "--relocations"]
    return json.loads(capture([LLVM / "bin/llvm-readobj", *flags, compiled]))[0]


def names_in(compiled):
    listing = dump(compiled)
    groups = (("Sections", "Section"), ("Symbols", "Symbol"))
    names = {entry[one]["Name"]["Name"] for many, one in groups for entry in listing[many]}
    relocations = (r for group in listing["Relocations"] for r in group["Relocs"])
    return names, sorted(r["Relocation"]["Symbol"]["Name"] for r in relocations)


def check_elf(triple, program, suffixes, work):
    """Returns the object, and the one that the assembly gives."""
    source, direct, assembled = work / "names.ll", work / "direct.o", work / "assembled.o"
    source.write_text(program)
    for flags in SELECTORS.values():
        llc = [LLC, f"-mtriple={triple}", *flags, source]
        capture([*llc, "-filetype=obj", "-o", direct])
        capture([*llc, "-o", work / "names.s"])
        assembler = [CLANG.with_name("llvm-mc"), f"-triple={triple}", "-filetype=obj"]
        capture([*assembler, work / "names.s", "-o", assembled])
        (ours, used), (theirs, also_used) = names_in(direct), names_in(assembled)
        due = {name + suffix for name in NAMES for suffix in suffixes}
        assert due <= ours and due <= theirs, (triple, due - ours, due - theirs)
        assert used == also_used, (triple, used, also_used)
    return direct, assembled


def check_metadata(compiled, work):
    capture([LLVM / "bin/ld.lld", "-shared", compiled, "-o", work / "linked"])
    for name in NAMES:
        capture(
            [amdgpu.SIMULATOR, work / "linked", name, "--global=1", "--local=1", "bytes:00000000"]
        )


def check_spirv(work):
    source, direct, assembled = work / "names.ll", work / "direct.spv", work / "assembled.spv"
    source.write_text(kernels("spir_kernel"))
    capture([LLC, "-mtriple=spirv64", source, "-filetype=obj", "-o", direct])
    capture([LLC, "-mtriple=spirv64", source, "-o", work / "names.s"])
    capture([spirv.tool("spirv-as"), work / "names.s", "-o", assembled])
    for module in (direct, assembled):
        capture([spirv.tool("spirv-val"), module])
        for name in NAMES:
            assert b"\0" + name.encode() + b"\0" in module.read_bytes(), (module, name)


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    for cpu in TRIPLES:
        check_elf(cpu, functions(0), ["", "v", "d", "t"], folder)
    check_spirv(folder)
    if amdgpu.is_built():
        check_elf(amdgpu.TRIPLE, functions(1), ["", "v", "d", "t"], folder)
        for made in check_elf(amdgpu.TRIPLE, kernels("amdgpu_kernel"), ["", ".kd"], folder):
            check_metadata(made, folder)
