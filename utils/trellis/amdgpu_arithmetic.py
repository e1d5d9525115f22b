"""Lists calls of each of AMDGPU's intrinsics that only computes, from LLVM's own records."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from .amdgpu import AMDGPU
from .shell import LLVM, Command, capture

SCALARS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
# They read other lanes, or belong to a shader or a driver. test/Run has them.
ELSEWHERE = r"image|interp|lds|softwqm|wqm|s\.buffer|reloc|is\.|make|addrspacecast|inverse|s\.b"
MATRICES = "mfma|smfmac|wmma|swmmac"
PREFIX = "int_amdgcn_"


@dataclass(frozen=True)
class Call:
    name: str
    result: str
    # A number is an operand that has to be a constant.
    operands: tuple[tuple[str, int | None], ...]

    def is_simulated(self, device: AMDGPU) -> bool:
        return not re.match("mqsad.u32" + "|swmmac" * (device.wave_size == 64), self.name)


def spell(short: str) -> str:
    """A type as IR writes it."""
    if vector := re.fullmatch(r"v(\d+)(\w+)", short):
        return f"<{vector[1]} x {spell(vector[2])}>"
    return SCALARS.get(short, short)


def wave_matrix_types(name: str, device: AMDGPU) -> list[str]:
    """The result's type and the operands', which depend on the generation and the wave."""
    kind, total, shape, factor = name.split(".")[:4]
    is_sparse, depth = kind == "swmmac", int(shape.split("x")[2])
    lanes, bits = device.wave_size, int(re.sub(r"\D", "", factor))

    def tuple_of(element: str, words: int) -> str:
        element = {"bf16": "i16"}.get(element, element)
        count = max(words, 1) * 32 // int(element[1:])
        return f"v{count}{element}" if count > 1 else element

    words = depth * bits // 32 * 16 // (16 if device.generation == 11 else lanes)
    packed = factor if bits == 16 else "i32"
    sign = ["i1"] * factor.startswith("iu")
    is_narrow = total.endswith("16")
    sums = tuple_of(total, 256 // lanes // (2 if is_narrow and device.generation == 12 else 1))
    factors = [*sign, tuple_of(packed, words >> is_sparse), *sign, tuple_of(packed, words)]
    return [sums, *factors, sums, *["i16"] * is_sparse, *(sign or ["i1"] * (is_narrow > is_sparse))]


@cache
def read_records() -> dict[str, Any]:
    tablegen: Command = [LLVM / "bin/llvm-tblgen", "--dump-json", f"-I{LLVM}/include"]
    return dict(json.loads(capture([*tablegen, LLVM / "include/llvm/IR/Intrinsics.td"])))


def list_names() -> dict[str, str]:
    """Each intrinsic's name in IR by its name in C++, both without the prefix."""
    return {
        name[len(PREFIX) :]: own["LLVMName"][len("llvm.amdgcn.") :]
        or name[len(PREFIX) :].replace("_", ".")
        for name, own in read_records().items()
        if name.startswith(PREFIX)
    }


def choose_types(record: dict[str, Any], real: str) -> list[str]:
    """The result's type and the operands', given what an overloaded float is."""
    types: list[str] = []
    overloaded: list[str] = []
    for own in (read_records()[t["def"]] for t in record["RetTypes"] + record["ParamTypes"]):
        if "LLVMMatchType" in own["!superclasses"]:
            types.append(overloaded[own["Number"]])
        elif own["isAny"]:
            overloaded.append(real if own["VT"]["def"] == "fAny" else "i32")
            types.append(overloaded[-1])
        else:
            types.append(own["VT"]["def"])
    return types


def list_calls(device: AMDGPU) -> Iterator[Call]:
    """With each type that an intrinsic takes, and with its constants all 0 and all 1."""
    for key, name in list_names().items():
        record = read_records()[PREFIX + key]
        traits = {trait["def"]: read_records()[trait["def"]] for trait in record["IntrProperties"]}
        if "IntrNoMem" not in traits or len(record["RetTypes"]) != 1 or not record["ParamTypes"]:
            continue
        is_plain = not {"IntrConvergent", "IntrHasSideEffects"} & set(traits)
        if not re.match(MATRICES, name) and (not is_plain or re.match(ELSEWHERE, name)):
            continue
        choices = [choose_types(record, real) for real in ("f32", "f64", "f16")]
        if "wmma" in name:
            choices = [wave_matrix_types(name, device)] * (device.generation > 10)
        constants = {t["ArgNo"] - 1 for t in traits.values() if "ImmArg" in t["!superclasses"]}
        for result, *operands in dict.fromkeys(tuple(types) for types in choices):
            for number in (0, 1) if constants else (0,):
                given = [
                    (spell(t), number if i in constants else None) for i, t in enumerate(operands)
                ]
                yield Call(name, spell(result), tuple(given))
