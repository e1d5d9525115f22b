"""Usage: llc_flags.py LLC PROBE.ll

Holds each flag that upstream's `llc --help` lists against ours, which has to give it an effect,
fail on it, or have a reason here why it cannot matter.
"""

import re
import subprocess
import sys
from fnmatch import fnmatch

LLC, PROBE = sys.argv[1:]
# Each changes the probe's assembly, object or messages.
EFFECTIVE = """
    O=0 addrsig align-loops=64 arm-add-build-attributes asm-show-inst asm-verbose=0 crel
    data-sections debug-entry-values debugger-tune=lldb denormal-fp-math=preserve-sign
    denormal-fp-math-f32=preserve-sign disable-simplify-libcalls disable-tail-calls dwarf-version=3
    emulated-tls enable-no-signed-zeros-fp-math enable-unsafe-fp-math exception-model=sjlj
    fatal-warnings float-abi=soft frame-pointer=all function-sections march=thumb mattr=+thumb-mode
    mcpu=cortex-m7 meabi=5 mtriple=hexagon no-integrated-as no-warn nozero-initialized-in-bss
    relocation-model=pic save-temp-labels stack-size-section stackrealign use-ctors help help-list
    version
"""
REFUSED = """
    basic-block-address-map basic-block-sections=all enable-jmc-instrument enable-tlsdesc fdpic
    split-machine-functions tailcallopt
"""
REASONS = {
    "other tests use it": """
        I arm-implicit-it color filetype hexagon-add-build-attributes mhvx o pass-remarks-* run-pass
        split-dwarf-* time-trace* x""",
    "LLVM's own passes, printer or assembler read it": """
        allow-ginsert-as-artifact debugify-* disable-auto-upgrade-debug-info dwarf64
        emit-call-site-info enable-cse-in-* experimental-debug* force-dwarf-frame-section
        mc-relax-all mir-strip-debugify-only no-deprecated-warn separate-named-sections strict-dwarf
        unique-section-names verify-region-info write-experimental-debuginfo fs-profile-*
        disable-i2p-p2i-opt object-size-offset-* expand-variadics-override""",
    "it gives leave to be less exact or less careful": """
        enable-approx-func-fp-math enable-no-*-fp-math fp-contract thread-model""",
    "one code model reaches all memory": "code-model large-data-threshold tls-size",
    "it is for another target or format": """
        emit-compact-unwind-* emit-dwarf-unwind *xcoff* incremental-linker-compatible no-type-check
        stack-symbol-ordering vec-extabi x86-*""",
    "it qualifies what is refused": """
        swift-async-fp unique-basic-block-section-names xray-function-index safepoint-*""",
    "it is for the optimizer, which llc does not run": """
        dot-cfg-mssa enable-gvn-memdep enable-load-* enable-name-compression enable-split-*
        enable-vtable-* force-tail-folding-style generate-merged-base-profiles sample-profile-*""",
}


def run(*flags):
    done = subprocess.run([LLC, PROBE, "-o", "-", *flags], capture_output=True, check=False)
    return done.returncode, done.stdout, done.stderr


def outputs(*flags):
    return [run(f"-filetype={kind}", *flags) for kind in ("asm", "obj")]


def by_name(text):
    return {flag.partition("=")[0]: f"-{flag}" for flag in text.split()}


def find_fault(name):
    if flag := effective.get(name):
        return "has no effect" if outputs(flag) == plain else None
    if flag := refused.get(name):
        return None if b"is not supported" in run(flag)[2] else "is not refused"
    if any(fnmatch(name, pattern) for text in REASONS.values() for pattern in text.split()):
        return None
    status, _, message = run(f"-{name}")
    return None if status == 1 and b"Unknown command line" in message else "is dropped"


effective, refused, plain = by_name(EFFECTIVE), by_name(REFUSED), outputs()
listing = subprocess.check_output(["llc-19", "--help"], text=True)
names = sorted(set(re.findall(r"(?m)^  --?([A-Za-z][\w.-]*)", listing)))
assert len(names) > 200 and not any(status for status, _, _ in plain)
if faults := [f"-{name} {fault}" for name in names if (fault := find_fault(name))]:
    sys.exit("\n".join(faults))
