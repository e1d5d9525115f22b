"""Lets a call cross modules through memory, where SPIR-V could not import its signature."""

import re
from collections.abc import Iterable

NAME = r'"[^"]*"|[\w.$-]+'
TYPE = (
    r"<?\{.*\}>?|<.*>|\[.*\]|target\(.*?\)|ptr(?: addrspace\(\d+\))?"
    rf"|%(?:{NAME})|\b(?:i\d+|void|half|bfloat|float|double|fp128)\b"
)


def split_parameters(text: str) -> list[str]:
    """`text` follows the list's opening bracket."""
    parameters, depth = [""], 0
    for character in text:
        depth += (character in "(<[{") - (character in ")>]}")
        if depth < 0:
            break
        if character == "," and not depth:
            parameters.append("")
        else:
            parameters[-1] += character
    return [parameter.strip() for parameter in parameters if parameter]


def add_bridge(ir: str, name: str) -> str:
    """A module that defines the function exports a form that takes one frame of arguments and
    result. One that declares it gets a body that calls that form.
    """
    spelled = rf'@(?:"{re.escape(name)}"|{re.escape(name)})'
    head = re.search(rf"(?m)^(define|declare) ([^@]*) ({spelled})\((.*)", ir)
    if not head:
        return ir
    kind, before, function, after = head.groups()
    convention = " ".join(re.findall(r"\b(?:spir_func|fastcc)\b", before))
    result = re.findall(TYPE, before)[-1]
    types = [re.findall(TYPE, parameter)[0] for parameter in split_parameters(after)]
    values = [f"{own} %v{n}" for n, own in enumerate(types)]
    returns = result != "void"
    frame, packed = f"{{{', '.join(types + [result] * returns)}}}", f'@"{name}.packed"'
    last = len(types)
    places = [
        f"%p{n} = getelementptr {frame}, ptr %frame, i32 0, i32 {n}" for n in range(last + returns)
    ]
    if kind == "define":
        body = [*places, *(f"%v{n} = load {own}, ptr %p{n}" for n, own in enumerate(types))]
        body += [
            f"{'%result = ' * returns}call {convention} {result} {function}({', '.join(values)})"
        ]
        body += [*[f"store {result} %result, ptr %p{last}"] * returns, "ret void"]
        ir = ir.replace(head[0], f"define internal {convention} {result} {function}({after}")
        return "\n".join([ir, f"define void {packed}(ptr %frame) {{", *body, "}\n"])
    body = [f"%frame = alloca {frame}", *places]
    body += [*(f"store {value}, ptr %p{n}" for n, value in enumerate(values))]
    body += [f"call void {packed}(ptr %frame)"]
    body += (
        [f"%result = load {result}, ptr %p{last}", f"ret {result} %result"]
        if returns
        else ["ret void"]
    )
    stub = f"define internal {convention} {result} {function}({', '.join(values)}) {{"
    ir = ir.replace(head[0], "\n".join([stub, *body, "}", f"declare void {packed}(ptr)"]))
    # A runtime takes two functions of one name for the same, even private ones.
    return ir.replace(f"{function}(", f'@"{name}.stub"(')


def add_bridges(ir: str, names: Iterable[str]) -> str:
    for name in names:
        ir = add_bridge(ir, name)
    return ir
