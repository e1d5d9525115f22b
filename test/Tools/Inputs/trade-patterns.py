"""Builds FOLDER/llc, in whose SELECTORs the ARM patterns of eor and orr have traded nodes."""

import sys
from pathlib import Path

from trellis import relink

folder, *selectors = sys.argv[1:]
trades = [('"eor", xor', '"eor", or'), ('"orr", or', '"orr", xor')]
edits = [("ARMInstrInteger.td", *trade) for trade in trades]
relink.make_llc([relink.Table("ARM", name, edits=edits) for name in selectors], Path(folder))
