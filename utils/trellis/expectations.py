"""Turns the EXPECT lines of an IR run test into a main function.

    ; EXPECT: @rotate(0x80000001, 1) == 3

Values are integers or floats, of the types in the function's definition. A float
result must match bit for bit, except that any NaN matches `nan`.
"""

import re
import struct
from dataclasses import dataclass

from .shell import Failure

EXPECT = re.compile(r"^; EXPECT: @([\w.]+)\((.*)\) == (\S+)\s*$")
TYPE = r"\b(?:i\d+|float|double)\b"
HEADER = re.compile(rf"^define .*?({TYPE}) @([\w.]+)\((.*?)\)", re.M)

REPORT = """
@expect.format = private constant [33 x i8] c"line %d: the low bits are %#llx\\0A\\00"
declare i32 @printf(ptr, ...)
define internal void @expect.report(i1 %right, i32 %line, i64 %bits, ptr %status) noinline {
  br i1 %right, label %done, label %wrong
wrong:
  call i32 (ptr, ...) @printf(ptr @expect.format, i32 %line, i64 %bits)
  store i32 1, ptr %status
  br label %done
done:
  ret void
}
"""


def directives(source: str, name: str) -> list[str]:
    """What follows each comment of the form `NAME:`."""
    return re.findall(rf"^(?://|;) {name}:(.*)", source, re.M)


def refuse_stray_directives(source: str) -> None:
    """One that is written in another way would be passed over, and its check with it."""
    for name in ("ORACLE", "PRINTS", "STATUS", "FLAGS", "LAUNCH", "ITEMS", "UPSTREAM"):
        if len(re.findall(rf"(?://|;|/\*)\s*{name}\s*:", source)) != len(directives(source, name)):
            raise Failure(f"a {name} comment must start its line, with one space before the name")


def status(source: str) -> int:
    """What a test's main is to return."""
    return int((directives(source, "STATUS") or ["0"])[0])


def width(ir_type: str) -> int:
    return {"float": 32, "double": 64}.get(ir_type) or int(ir_type[1:])


def bits(ir_type: str, text: str) -> int:
    if ir_type.startswith("i"):
        return int(text, 0) % (1 << width(ir_type))
    return int.from_bytes(struct.pack("<f" if ir_type == "float" else "<d", float(text)), "little")


def constant(ir_type: str, text: str) -> str:
    return f"{ir_type} bitcast (i{width(ir_type)} {bits(ir_type, text)} to {ir_type})"


@dataclass
class Function:
    name: str
    result: str
    parameters: list[str]
    # The line, the arguments and the result of each expectation.
    cases: list[tuple[int, list[str], str]]


def parse(source: str) -> list[Function]:
    headers = {name: (result, rest) for result, name, rest in HEADER.findall(source)}
    functions: dict[str, Function] = {}
    for line, text in enumerate(source.splitlines(), 1):
        if found := EXPECT.match(text):
            name = found[1]
            if name not in headers:
                raise Failure(f"line {line}: no function @{name} returns an integer or a float")
            new = Function(name, headers[name][0], re.findall(TYPE, headers[name][1]), [])
            args = found[2].replace(",", " ").split()
            functions.setdefault(name, new).cases.append((line, args, found[3]))
        elif "EXPECT" in text:
            raise Failure(f"line {line}: malformed expectation")
    return list(functions.values())


def check(function: Function, line: int, args: list[str], expected: str) -> str:
    name, result = function.name, function.result
    values = ", ".join(constant(*pair) for pair in zip(function.parameters, args, strict=True))
    integer, n = f"i{width(result)}", line
    if expected == "nan":
        test = f"fcmp uno {result} %r{n}, %r{n}"
    else:
        test = f"icmp eq {integer} %b{n}, {bits(result, expected)}"
    resize = "zext" if width(result) < 64 else "trunc" if width(result) > 64 else "bitcast"
    return f"""
  %r{n} = call {result} @{name}({values})
  %b{n} = bitcast {result} %r{n} to {integer}
  %t{n} = {test}
  %w{n} = {resize} {integer} %b{n} to i64
  call void @expect.report(i1 %t{n}, i32 {n}, i64 %w{n}, ptr %status)"""


def add_main(source: str) -> str:
    """The test with a main that checks its expectations, if it has any."""
    checks = [check(function, *case) for function in parse(source) for case in function.cases]
    if not checks:
        return source
    # Small functions are quicker to verify than one large one.
    groups = [checks[first : first + 16] for first in range(0, len(checks), 16)]
    calls = "".join(f"  call void @expect.{i}(ptr %status)\n" for i in range(len(groups)))
    functions = "".join(
        f"define void @expect.{i}(ptr %status) {{{''.join(group)}\n  ret void\n}}\n"
        for i, group in enumerate(groups)
    )
    return f"""{source}{REPORT}{functions}
define i32 @main() {{
  %status = alloca i32
  store i32 0, ptr %status
{calls}  %result = load i32, ptr %status
  ret i32 %result
}}
"""
