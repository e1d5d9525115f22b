"""Every setting that clang 19 can give a backend, found in the pinned source."""

import re
import tempfile
from functools import cache
from pathlib import Path

from trellis import upstream
from trellis.shell import CACHE, LLVM, capture

FOLDERS = ["clang/lib/CodeGen", "clang/lib/Driver", "clang/lib/Basic/Targets"]
FOLDERS += ["clang/include/clang/Driver", "llvm/lib/Frontend", "llvm/lib/IR"]
FOLDERS += ["llvm/lib/TargetParser", "llvm/lib/Transforms"]
SOURCES = CACHE / f"front-end-{upstream.VERSION}"
# Those whose names clang puts together, and the parameter's attribute that the pattern also finds.
COMPOSED = {
    "Attribute": ["_ZGVbN4v_f", "hlsl.shader", "llvm.assume", "no-builtin-memcpy"],
    "ARM": ["thumb-mode"],
    "Hexagon": [
        "hvx-length128b",
        "hvxv68",
        *(f"v{n}" for n in (60, 62, 65, 66, 67, 68, 69, 71, 73)),
    ],
    "AMDGPU": ["cumode", "sramecc", "tgsplit", "xnack"],
}
NOT_OF_FUNCTIONS = {"no-capture-maybe-returned"}


@cache
def read(*patterns):
    if not SOURCES.exists():
        members = [f"*/{folder}/*" for folder in FOLDERS]
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            tree = Path(scratch) / "tree"
            tree.mkdir()
            unpack = ["tar", "-xf", upstream.download(), "-C", tree, "--strip-components=1"]
            capture([*unpack, "--wildcards", *members])
            tree.rename(SOURCES)
    paths = [path for pattern in patterns for path in SOURCES.glob(pattern)]
    return "\n".join(path.read_text(errors="replace") for path in paths)


def find(pattern, text, least):
    names = set(re.findall(pattern, text, re.M))
    if len(names) < least:
        raise SystemExit(f"{pattern} finds {len(names)} names, where there were {least}")
    return names


def find_named(call, text, least):
    """The names that a call is given, as literals or as constants of a file or of the inliner."""
    text += (LLVM / "include/llvm/Analysis/InlineCost.h").read_text()
    constants = dict(re.findall(r'\b(\w{9,})(?:\[\])? =\s*"([^"]+)";', text))
    given = re.findall(call + r"(?:\w+::)*(\w+)[,)]", text)
    return find(call + r'"([^"]+)"', text, least) | {constants[n] for n in given if n in constants}


def features(target):
    if target == "ARM":
        tables = (LLVM / "include/llvm/TargetParser/ARMTargetParser.def").read_text()
        text = read("clang/lib/Driver/ToolChains/Arch/ARM.cpp", "llvm/lib/TargetParser/ARMTargetP*")
        architectures = find(r'^ARM_ARCH\("((?!invalid)[^"]+)"', tables, 30)
        return find(r'"\+([a-z0-9][\w.-]+)"', text + tables, 90) | architectures
    if target == "Hexagon":
        text = read(
            "clang/lib/Driver/ToolChains/Hexagon.cpp", "clang/lib/Basic/Targets/Hexagon.cpp"
        )
        options = read("clang/include/clang/Driver/Options.td")
        flags = find(r'"m((?!no-)[\w-]+)">,\s*Group<m_hexagon_Features(?:_HVX)?_Group>', options, 8)
        return find(r'(?:"\+|Features\[")([a-z][\w-]+)"', text, 4) | flags
    if target == "AMDGPU":
        text = read(
            "clang/lib/Driver/ToolChains/AMDGPU.cpp", "llvm/lib/TargetParser/TargetParser.cpp"
        )
        return find(r'(?:"\+|Features\[")([a-z0-9][\w-]+)"', text, 35)
    return set()


def emitted(target):
    """Pairs of a kind and a name. A name with a dot is a front end's own note."""
    passes = read(*(f"{folder}/**/*.cpp" for folder in FOLDERS if "Driver" not in folder))
    keywords = (LLVM / "include/llvm/IR/Attributes.td").read_text()
    attributes = find(r'Attr<"([\w-]+)"(?:, \[[^\]]*FnAttr|>)', keywords, 70)
    adding = r"(?:addFnAttr|addAttribute|Attribute::get)\(\s*(?:[\w:.>()&*-]+,\s*)?"
    attributes |= find_named(adding, passes, 110) - NOT_OF_FUNCTIONS
    attributes |= set(COMPOSED["Attribute"])
    flags = find_named(r"(?:add|set)ModuleFlag\(\s*[^,]+,\s*", passes, 80)

    driver = read("clang/lib/Driver/*Args.cpp", "clang/lib/Driver/ToolChains/Clang.cpp")
    driver += read(
        *(f"clang/lib/Driver/ToolChains/{n}*.cpp" for n in ("Hex", "AMD", "HIP", "SPIR"))
    )
    passing = r'"-mllvm"(?:\);[^";{}]*|,[^";]*)"(?!-mllvm|-mcode-)(-[a-z][\w-]*)'
    options = find(passing, driver, 30) | {"-enable-machine-outliner"}
    options |= find(r'"(-(?:arm|hexagon|amdgpu|amdhsa)-[\w-]+)', driver, 9)
    setting = read("clang/lib/CodeGen/BackendUtil.cpp").partition("bool initTargetOptions")[2]
    options |= find(r"^ +Options\.(\w+)", setting.partition("\n}")[0], 40)

    notes = {name for name in attributes | flags if "." in name}
    kinds = {
        "Attribute": attributes - notes,
        "ModuleFlag": flags - notes,
        "Feature": features(target) | set(COMPOSED.get(target, [])),
        "Option": options,
    }
    return {(kind, name) for kind, names in kinds.items() for name in names}
