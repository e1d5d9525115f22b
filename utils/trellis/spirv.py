"""Compiles SPIR-V modules, validates them, and runs them on OpenCL and Vulkan runtimes."""

import hashlib
import os
import tempfile
from functools import cache
from pathlib import Path

from . import expectations, hlsl, install
from .gpu import Device, Words, run_with_buffers
from .shell import CACHE, LLVM, ROOT, Command, Failure, capture

# clang 22 is the first whose HLSL has buffers.
PACKAGES = ["clang-22", "libvulkan-dev", "mesa-vulkan-drivers", "ocl-icd-opencl-dev"]
# The grammar that the tests compare our tables with.
PACKAGES += ["spirv-headers"]
TOOLS = ("spirv-tools", "2026.4")
OPENCL_RUNTIME = ("intel-opencl-rt", "2026.2")
HOSTS = ROOT / "utils/hosts"


def install_runtimes() -> None:
    install.packages(PACKAGES)
    install.conda_prefix(*TOOLS)
    install.conda_prefix(*OPENCL_RUNTIME)


def tool(name: str) -> Path:
    return install.conda_prefix(*TOOLS) / "bin" / name


@cache
def host(name: str, *flags: str) -> Path:
    """The program or library that utils/hosts/NAME.c builds."""
    source = HOSTS / f"{name}.c"
    digest = hashlib.sha256(source.read_bytes() + (HOSTS / "host.h").read_bytes()).hexdigest()
    built = CACHE / f"{name}-{digest[:12]}"
    if not built.exists():
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            output = Path(scratch) / name
            capture([LLVM / "bin/clang", "-Wall", "-Werror", source, *flags, "-o", output])
            output.rename(built)
    return built


@cache
def opencl_cpu() -> str:
    """The runtime generates the same code on every host with AVX2. Its AVX-512 code has faults."""
    return "core-avx2" if "avx2" in Path("/proc/cpuinfo").read_text().split() else "auto"


def describe_runtime() -> str:
    return "-".join([*OPENCL_RUNTIME, opencl_cpu()])


def opencl_environment() -> Command:
    vendors = install.conda_prefix(*OPENCL_RUNTIME) / "etc/OpenCL/vendors"
    return ["env", f"OCL_ICD_VENDORS={vendors}", f"CL_CONFIG_CPU_TARGET_ARCH={opencl_cpu()}"]


def opencl_command(module: Path, kernel: str, items: str, optimize: bool) -> Command:
    """The kernel's arguments follow."""
    options = "-cl-std=CL3.0" + ("" if optimize else " -cl-opt-disable")
    return [*opencl_environment(), host("run-opencl", "-lOpenCL"), module, kernel, items, options]


def vulkan_environment() -> Command:
    driver = f"/usr/share/vulkan/icd.d/lvp_icd.{os.uname().machine}.json"
    return ["env", f"VK_ICD_FILENAMES={driver}"]


def find_imports(module: Path) -> list[str]:
    decorate, function, linkage, imported = 71, 54, 41, 1
    words, names, at = memoryview(module.read_bytes()).cast("I"), [], 5
    while at < len(words) and words[at] & 0xFFFF != function:
        end = at + (words[at] >> 16)
        if (words[at] & 0xFFFF, words[end - 1]) == (decorate, imported) and words[
            at + 2
        ] == linkage:
            names.append(bytes(words[at + 3 : end - 1]).rstrip(b"\0").decode(errors="replace"))
        at = end
    return names


class SPIRV(Device):
    def make_module(self, llc: Command, stem: Path, thorough: bool) -> Path:
        module = Path(f"{stem}.spv")
        capture([*llc, "-filetype=obj", "-o", module])
        environment = ["--target-env", "vulkan1.3"] if self.triple == hlsl.TRIPLE else []
        capture([tool("spirv-val"), *environment, module])
        # A runtime may know a built-in function by its mangled name, and so hide that we did not.
        if names := [name for name in find_imports(module) if name.startswith(("_", "printf"))]:
            raise Failure(f"{module} imports {', '.join(names)}")
        return module

    def run_kernel(
        self, module: Path, items: int, *buffers: Words, optimize: bool = True
    ) -> tuple[list[int], str]:
        command = opencl_command(module, "test", str(items), optimize)
        return run_with_buffers(lambda files: [*command, *files], buffers)


SPIRV64 = SPIRV("spirv64", "spirv64")
# No runtime here loads a 32-bit module.
SPIRV32 = SPIRV("spirv32", "spirv32")
VULKAN = SPIRV("vulkan", hlsl.TRIPLE)


def run_shader(module: Path, groups: int, *buffers: Words) -> tuple[list[int], str]:
    """Runs the shader `main`. utils/hosts/run-vulkan.c says how the buffers are bound."""
    command = [*vulkan_environment(), host("run-vulkan", "-lvulkan"), module, "main", str(groups)]
    return run_with_buffers(lambda files: [*command, *files], buffers)


# A kernel cannot print from address space 0, so the status is the last line that failed.
REPORT = """
define internal void @expect.report(i1 %right, i32 %line, i64 %bits, ptr %status) noinline {
  %old = load i32, ptr %status
  %new = select i1 %right, i32 %old, i32 %line
  store i32 %new, ptr %status
  ret void
}
"""
CALL_MAIN = """
define spir_kernel void @test(ptr addrspace(1) %out) {
  %status = call i32 @main()
  store i32 %status, ptr addrspace(1) %out
  ret void
}
"""


def make_kernel(source: str, output: Path) -> None:
    """The kernel `test` stores what main returns."""
    program = expectations.add_main(source).replace(expectations.REPORT, REPORT)
    output.write_text(program + CALL_MAIN)
