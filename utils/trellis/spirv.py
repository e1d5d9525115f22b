"""Compiles SPIR-V modules, validates them, and runs them on OpenCL and Vulkan runtimes."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from . import expectations, hlsl, install
from .gpu import Device, Words, run_with_buffers
from .shell import CACHE, LLVM, ROOT, Command, Failure, capture

# clang 22 is the first whose HLSL has buffers.
PACKAGES = ["clang-22", "libvulkan-dev", "mesa-vulkan-drivers", "ocl-icd-opencl-dev"]
# The grammar that the tests compare our tables with.
PACKAGES += ["spirv-headers"]
# The tool that reflects a shader's resources.
PACKAGES += ["spirv-cross"]
TOOLS = ("spirv-tools", "2026.4")
OPENCL_RUNTIME = ("intel-opencl-rt", "2026.2")
# The second runtime, whose package also has Khronos's translator between SPIR-V and LLVM IR.
POCL = ("pocl", "7.1")
HOSTS = ROOT / "utils/hosts"


def install_runtimes() -> None:
    install.packages(PACKAGES)
    install.conda_prefix(*TOOLS)
    install.conda_prefix(*OPENCL_RUNTIME)
    install.conda_prefix(*POCL)


def tool(name: str) -> Path:
    return install.conda_prefix(*TOOLS) / "bin" / name


@cache
def host(name: str, *flags: str) -> Path:
    """The program or library that utils/hosts/NAME.c builds."""
    source = HOSTS / f"{name}.c"
    digest = hashlib.sha256(
        b"".join(map(Path.read_bytes, [source, *sorted(HOSTS.glob("*.h"))]))
    ).hexdigest()
    built = CACHE / f"{name}-{digest[:12]}"
    if not built.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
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


def translator() -> Path:
    return install.conda_prefix(*POCL) / "bin/llvm-spirv-19"


def opencl_environment(runtime: tuple[str, str] = OPENCL_RUNTIME) -> Command:
    vendors = install.conda_prefix(*runtime) / "etc/OpenCL/vendors"
    return ["env", f"OCL_ICD_VENDORS={vendors}", f"CL_CONFIG_CPU_TARGET_ARCH={opencl_cpu()}"]


def opencl_command(module: Path, kernel: str, items: str, optimize: bool) -> Command:
    """The kernel's arguments follow."""
    options = "-cl-std=CL3.0" + ("" if optimize else " -cl-opt-disable")
    return [*opencl_environment(), host("run-opencl", "-lOpenCL"), module, kernel, items, options]


def vulkan_environment() -> Command:
    driver = f"/usr/share/vulkan/icd.d/lvp_icd.{os.uname().machine}.json"
    return ["env", f"VK_ICD_FILENAMES={driver}"]


def instructions(module: Path) -> Iterator[tuple[int, memoryview]]:
    """The opcode and the operands of each, up to the first function."""
    function = 54
    words, at = memoryview(module.read_bytes()).cast("I"), 5
    while at < len(words) and words[at] & 0xFFFF != function:
        end = at + (words[at] >> 16)
        yield words[at] & 0xFFFF, words[at + 1 : end]
        at = end


def find_imports(module: Path) -> list[str]:
    decorate, linkage, imported = 71, 41, 1
    return [
        bytes(words[2:-1]).rstrip(b"\0").decode(errors="replace")
        for opcode, words in instructions(module)
        if opcode == decorate and (words[1], words[-1]) == (linkage, imported)
    ]


def check_for_drivers(module: Path) -> None:
    """It has to suit the OpenCL that its source is for, and the translator that drivers use."""
    source, capability = 3, 17
    facts = list(instructions(module))
    (version,) = [words[1] // 1000 for opcode, words in facts if opcode == source]
    # The validator knows nothing of cl_khr_fp16 and of the atomics on 64 bits.
    if not {9, 12} & {words[0] for opcode, words in facts if opcode == capability}:
        environment = {102: "opencl1.2", 200: "opencl2.0", 300: "opencl2.2"}[version]
        capture([tool("spirv-val"), "--target-env", environment, module])
    capture([translator(), "-r", module, "-o", os.devnull])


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


class VulkanKernels(SPIRV):
    """OpenCL's kernels, as shaders."""

    @property
    def launcher(self) -> Command:
        """It takes the arguments that amdgpu-sim does."""
        # lavapipe would spend most of its time optimizing the math functions.
        return [*vulkan_environment(), "GALLIVM_PERF=nopt", host("run-vulkan-kernel", "-lvulkan")]

    def run_kernel(
        self, module: Path, items: int, *buffers: Words, optimize: bool = True
    ) -> tuple[list[int], str]:
        command = [*self.launcher, module, "test", f"--global={items}", f"--local={items}"]
        return run_with_buffers(lambda files: [*command, *(f"buf:{f}" for f in files)], buffers)


SPIRV64 = SPIRV("spirv64", "spirv64")
# No runtime here loads a 32-bit module.
SPIRV32 = SPIRV("spirv32", "spirv32")
VULKAN = SPIRV("vulkan", hlsl.TRIPLE)
VULKAN_KERNELS = VulkanKernels("vulkan-cl", hlsl.TRIPLE)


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
