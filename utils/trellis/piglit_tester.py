"""Runs piglit's OpenCL program tests on the runtime, with piglit's own tester.

The tester takes a NaN to equal any number, so each buffer that it reads is compared here too.
"""

import json
import re
import subprocess
import tempfile
from collections.abc import Collection
from functools import partial
from pathlib import Path

from . import piglit, spirv
from .shell import failure_of

VERDICT = re.compile(r'^PIGLIT: \{"subtest": \{".*" : "(\w+)"\}\}$', re.M)


class Tester:
    def __init__(self, folder: Path, test: piglit.Test) -> None:
        self.folder, self.test = folder, test

    def run(self, names: Collection[str], module: Path | None) -> dict[str, str]:
        """The fault of each of these sections that has one, from source or from a module."""
        shim = spirv.host("substitute-module", "-shared", "-fPIC", "-lOpenCL")
        command = [*spirv.opencl_environment(), f"LD_LIBRARY_PATH={self.folder}/lib"]
        command += [f"LD_PRELOAD={shim}", f"TRELLIS_MODULE={module or ''}"]
        command += ["timeout", "300", self.folder / "bin/cl-program-tester"]
        with tempfile.TemporaryDirectory() as scratch:
            # A section that the runtime gets wrong may end the process, so the others run alone.
            command.append(self.test.write(Path(scratch), names))
            done = subprocess.run(command, capture_output=True, errors="replace", check=False)
        parts = VERDICT.split(done.stdout)
        ended = f"the tester ended with status {done.returncode}"
        faults = dict.fromkeys(names, ended)
        sections = [section for section in self.test.sections if section.get("name") in names]
        # The tester takes them in order, until something ends it.
        for section, before, verdict in zip(sections, parts[::2], parts[1::2], strict=False):
            name = section.get("name")
            read = [bytes.fromhex(data) for data in re.findall(r"^READ: (\w+)$", before, re.M)]
            if verdict != "pass":
                faults[name] = f"the tester says '{verdict}'"
            elif self.test.uses_images:
                del faults[name]
            elif fault := failure_of(partial(section.check, read)):
                faults[name] = fault
            else:
                del faults[name]
        return faults or ({"after the last section": ended} if module and done.returncode else {})

    def find_sound_sections(self) -> list[str]:
        """Those that pass from source. This does not depend on the compiler, so it is kept."""
        path, names = self.test.path, [section.get("name") for section in self.test.sections]
        record = path.with_name(f"{path.name}.{spirv.describe_runtime()}.json")
        if record.exists():
            return list(json.loads(record.read_text()))
        faults = self.run(names, None)
        sound = [name for name in names if name not in faults]
        # A runtime that passes nothing may only be broken for now.
        if sound:
            record.write_text(json.dumps(sound))
        return sound

    def find_faults(self, names: list[str], module: Path) -> list[str]:
        return [f"'{name}': {fault}" for name, fault in self.run(names, module).items()]
