"""WORK: links each secure image with each non-secure one, and runs them on an MPS2 AN505."""

import sys
from pathlib import Path

from trellis.cells import BOARDS, CLANG, LEVELS, SELECTORS, cells
from trellis.shell import capture

work, inputs = Path(sys.argv[1]), Path(__file__).parent
work.mkdir(exist_ok=True)
(work / "other.ld").write_text(
    "SECTIONS { .all 0x200000 : { *(.start) *(.text* .rodata* .data* .bss*) } }"
)


def build(board, cell, name, *flags):
    """With no cell, GCC compiles."""
    source, output = inputs / f"{name}.c", work / f"{name}.o"
    if cell:
        return board.compile(cell, source, output, flags)
    abi = f"-mfloat-abi={'hard' if 'hf' in board.triple else 'soft'}"
    gcc = ["arm-none-eabi-gcc", "--specs=picolibc.specs", *board.clang_flags, abi, "-O2"]
    capture([*gcc, *flags, "-c", source, "-o", output])
    return output


def run(board, secure, other):
    link = [CLANG, *board.driver_flags, "-Wl,-z,noexecstack"]
    memory = f"-Wl,--defsym=__flash={board.flash},--defsym=__ram={board.ram}"
    gates = f"-Wl,--section-start=.gnu.sgstubs=0x10100000,--cmse-implib,--out-implib={work}/gates.o"
    capture([*link, build(board, secure, "secure", "-mcmse"), memory, gates, "-o", work / "secure"])
    # GCC 12 trusts its caller to extend.
    narrow = f"-DNARROW={0x1234 if secure else 0x34}"
    objects = [build(board, other, "nonsecure", narrow), work / "gates.o"]
    layout = ["-nostartfiles", "-T", work / "other.ld", "-e", "start"]
    capture([*link, *objects, *layout, "-o", work / "other"])
    printed = board.execute(work / "secure", "-device", f"loader,file={work}/other")
    print(f"{secure or 'GCC'} with {other or 'GCC'}: {printed}", end="")
    return printed == "line 0\n"


results = []
for board in BOARDS:
    if board.machine == "mps2-an505":
        for cell in cells([board]):
            results += [run(board, cell, cell), run(board, cell, None), run(board, None, cell)]
sys.exit(len(results) != 2 * 3 * len(SELECTORS) * len(LEVELS) or not all(results))
