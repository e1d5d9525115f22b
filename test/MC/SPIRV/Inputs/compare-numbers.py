"""Compares TableGen's records, as JSON, with the grammars in a folder."""

import json
import sys
from pathlib import Path

records = json.loads(Path(sys.argv[1]).read_text())


def grammar(name):
    return json.loads((Path(sys.argv[2]) / f"{name}.grammar.json").read_text())


def opcodes(name):
    return {entry["opname"]: entry["opcode"] for entry in grammar(name)["instructions"]}


def number(bits):
    return sum(bit << place for place, bit in enumerate(bits[:16]))


KINDS = {
    "Access": "AccessQualifier",
    "Addressing": "AddressingModel",
    "Composite": "DebugCompositeType",
    "Control": "FunctionControl",
    "Encoding": "DebugBaseTypeAttributeEncoding",
    "Filter": "SamplerFilterMode",
    "Format": "ImageFormat",
    "Group": "GroupOperation",
    "Image": "ImageOperands",
    "Linkage": "LinkageType",
    "Loop": "LoopControl",
    "Math": "FPFastMathMode",
    "Memory": "MemoryAccess",
    "Mode": "ExecutionMode",
    "Packed": "PackedVectorFormat",
    "Parameter": "FunctionParameterAttribute",
    "Rounding": "FPRoundingMode",
    "Source": "SourceLanguage",
    "Storage": "StorageClass",
    "Trait": "DebugInfoFlags",
    "Wrap": "SamplerAddressingMode",
}
DEBUG = "extinst.opencl.debuginfo.100"
values = {
    kind["kind"]: {entry["enumerant"]: int(str(entry["value"]), 0) for entry in kind["enumerants"]}
    for name in ("spirv.core", DEBUG)
    for kind in grammar(name)["operand_kinds"]
    if "enumerants" in kind
} | {"CL_": opcodes("extinst.opencl.std.100"), "GLSL": opcodes("extinst.glsl.std.450")}
values["Info"] = opcodes(DEBUG)
core = opcodes("spirv.core")

wrong = [
    name
    for name in records["!instanceof"]["Op"]
    if not records[name]["isPseudo"] and number(records[name]["TSFlags"]) != core[name]
]
for name in set(records["!instanceof"]["Enumerant"]) - {"NoEnumerant"}:
    record = records[name]
    known = values[KINDS.get(record["Kind"], record["Kind"])]
    if number(record["Value"]) != sum(known[flag] for flag in record["Name"].split("|")):
        wrong.append(name)
sys.exit(f"wrong numbers: {wrong}" if wrong else 0)
