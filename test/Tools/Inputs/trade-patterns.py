"""Builds FOLDER/llc, in whose SELECTORs the TARGET's patterns of xor and or have traded nodes."""

import sys
from pathlib import Path

from trellis import relink

folder, target, *selectors = sys.argv[1:]
TRADES = {
    "ARM": [
        ("ARMInstrInteger.td", '"eor", xor', '"eor", or'),
        ("ARMInstrInteger.td", '"orr", or', '"orr", xor'),
    ],
    "SPIRV": [
        ("SPIRVInstrArithmetic.td", "<198, xor>", "<198, or>"),
        ("SPIRVInstrArithmetic.td", "<197, or>", "<197, xor>"),
    ],
}
tables = [relink.Table(target, name, edits=TRADES[target]) for name in selectors]
relink.make_llc(tables, Path(folder))
