"""What the tests of every target's assembler share."""

import json
import subprocess
from pathlib import Path


def run(*command, text=None):
    return subprocess.run(command, check=True, input=text, stdout=subprocess.PIPE, text=True).stdout


def code_of(path):
    run("llvm-objcopy", "-O", "binary", "-j", ".text", path, f"{path}.bin")
    return Path(f"{path}.bin").read_bytes()


def records(sources, target):
    """The target's TableGen records, by class."""
    folder = f"{sources}/llvm/lib/Target/{target}"
    includes = [
        f"-I{path}" for path in (folder, f"{sources}/llvm/include", "/usr/lib/llvm-19/include")
    ]
    dump = json.loads(run("llvm-tblgen", "--dump-json", *includes, f"{folder}/{target}.td"))
    return lambda kind: [dump[name] for name in dump["!instanceof"][kind]]
