"""CLANG PREFIX: compares the build attributes of the core with upstream's."""

import re
import subprocess
import sys
from pathlib import Path

clang, prefix = sys.argv[1:]
TAGS = "CPU_arch|CPU_arch_profile|ARM_ISA_use|THUMB_ISA_use|FP_arch|Advanced_SIMD_arch|DIV_use"
TAGS += "|MPextension_use|Virtualization_use|DSP_extension|ABI_PCS_R9_use|ABI_HardFP_use"
CORES = [f"-mcpu=cortex-a{number}" for number in (5, 7, 8, 9, 15, 17, 32, 53)]
CORES += [f"-mcpu=cortex-m{number}" for number in (3, 4, 7, 33)]
CORES += ["-march=armv8-a -mfpu=neon-fp-armv8", "-march=armv7ve -mfpu=vfpv4"]
CORES += ["-march=armv7-a -mfpu=vfpv3-d16 -ffixed-r9"]
CORES += ["-march=armv7-a -mfpu=neon-vfpv4", "-march=armv8-m.main -mfloat-abi=soft"]
SOURCES = {"c": "int f(void) { return 0; }", "s": "bx lr\n"}


def attributes(compiler, flags, language):
    source = Path(f"{prefix}.{language}")
    source.write_text(SOURCES[language])
    command = [compiler, "--target=arm-none-eabi", "-mfloat-abi=softfp", *flags.split()]
    subprocess.run([*command, "-c", source, "-o", f"{prefix}.o"], check=True)
    text = subprocess.check_output(["llvm-readelf", "-A", f"{prefix}.o"], text=True)
    found = re.findall(rf"Value: ([1-9]\d*)\s+TagName: ({TAGS})$", text, re.M)
    return {tag: value for value, tag in found}


faults = []
for flags in CORES:
    theirs = attributes("clang", flags, "c")
    for language in SOURCES:
        ours = attributes(clang, flags, language)
        if ours != theirs or "CPU_arch" not in ours:
            faults.append(f"{flags} .{language}: {set(ours.items()) ^ set(theirs.items())}")
sys.exit("\n".join(faults) or 0)
