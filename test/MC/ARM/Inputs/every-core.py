"""CLANG LLVM PREFIX: tries each core that LLVM's tables name, beside upstream's clang."""

import re
import subprocess
import sys
from itertools import cycle
from pathlib import Path

from descriptions import code_of

clang, llvm, prefix = sys.argv[1:]
TAGS = "CPU_arch|CPU_arch_profile|ARM_ISA_use|THUMB_ISA_use|FP_arch|Advanced_SIMD_arch|DIV_use"
TAGS += "|MPextension_use|Virtualization_use|DSP_extension|ABI_PCS_R9_use|ABI_HardFP_use"
PROGRAM = Path(__file__).parents[3] / "Run/Inputs/medley.c"
TABLES = Path(llvm, "include/llvm/TargetParser/ARMTargetParser.def").read_text()
SYSTEMS = ["linux-musleabi", "linux-musleabihf", "linux-androideabi", "freebsd-gnueabihf", "elf"]
WAYS = ["-O0", "-O2", "-Os -fglobal-isel", "-O1 -mllvm=-fast-isel", "-O0 -fglobal-isel"]


def names(table):
    return sorted(set(re.findall(rf'^{table}\("([^"]+)"', TABLES, re.M)) - {"invalid"})


def attributes(compiler, flags, language, text):
    command = [compiler, *flags, "-c", f"-x{language}", "-", "-o", f"{prefix}.o"]
    subprocess.run(command, check=True, input=text, text=True)
    listing = subprocess.check_output(["llvm-readelf", "-A", f"{prefix}.o"], text=True)
    found = re.findall(rf"Value: ([1-9]\d*)\s+TagName: ({TAGS})$", listing, re.M)
    # Upstream does not tell ARMv5TEJ, ARMv6KZ and ARMv6K from their bases.
    bases = {"5": "4", "7": "6", "9": "6"}
    told = {(bases.get(value, value) if tag == "CPU_arch" else value, tag) for value, tag in found}
    # Nor does it follow its own tables here.
    return told - {("1", "MPextension_use")} if re.search("r5$|swift|v7s", flags[-1]) else told


def code(path):
    """The linker settles which references an assembler has left to it."""
    link = ["ld.lld", "--unresolved-symbols=ignore-all", "--entry=0", path, "-o", f"{prefix}.elf"]
    subprocess.run(link, check=True, capture_output=True)
    return code_of(f"{prefix}.elf")


def differences(flags, way):
    function = "int f(void) { return 0; }"
    theirs = attributes("clang", flags, "c", function)
    # clang tells its assembler of an architecture's unit only if asked to.
    is_told = len(flags) > 4 or "-march" not in flags[-1]
    for language, text in (("c", function), ("assembler", "nop\n"))[: 1 + is_told]:
        if (ours := attributes(clang, flags, language, text)) != theirs or not ours:
            yield f"{language}: ours has {ours - theirs}, and upstream's {theirs - ours}"
    for option, output in (("-S", "s"), ("-c", "o")):
        subprocess.run(
            [clang, *flags, *way, option, PROGRAM, "-o", f"{prefix}.{output}"], check=True
        )
    again = ["clang", *flags, "-c", f"{prefix}.s", "-o", f"{prefix}.theirs.o"]
    if complaint := subprocess.run(again, capture_output=True, text=True).stderr:
        yield " ".join(complaint.splitlines()[:2])
    elif code(f"{prefix}.o") != code(f"{prefix}.theirs.o"):
        yield "upstream's assembler makes other code"


cores = [f"-mcpu={name}" for name in names("ARM_CPU_NAME")]
cores += [f"-march={name}" for name in names("ARM_ARCH") if name != "iwmmxt2"]
cores += [f"-march=armv8-a -mfpu={name}" for name in names("ARM_FPU") if "v8" in name]
cores += [f"-march=armv7-a -mfpu={name}" for name in names("ARM_FPU") if "v8" not in name]
cores += ["-march=armv7-a -ffixed-r9", "-march=armv8-m.main -mfloat-abi=soft"]
chosen = [f"--target=arm-none-eabi -mfloat-abi=softfp {core}" for core in cores]
chosen += [f"--target={mode}v7a-{system}" for system in SYSTEMS for mode in ("arm", "thumb")]
faults = [
    f"{flags} {way}: {fault}"
    for flags, way in zip(chosen, cycle(WAYS))
    for fault in differences(["-w", *flags.split()], way.split())
]
print(len(chosen), "configurations")
sys.exit("\n".join(faults) or 0)
