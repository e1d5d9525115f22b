"""Makes the patched monorepo, and brings an existing one up to date."""

import hashlib
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from . import upstream
from .shell import ROOT, Failure, capture

SERIES = [ROOT / "llvm/patches", ROOT / "clang/patches"]
REPLACED_FOLDERS = ["ARM", "Thumb", "Thumb2", "AMDGPU", "Hexagon", "SPIRV"]
PATCH_TRAILER = "Trellis-Patch"
UPSTREAM_SUBJECT = f"Import LLVM {upstream.VERSION}"


def git(tree: Path, *args: str | Path) -> str:
    # Packing 150,000 new files would take longer than everything else together.
    settings = [
        "gc.auto=0",
        "core.compression=1",
        "user.name=Trellis",
        "user.email=trellis@invalid",
    ]
    options = [part for setting in settings for part in ("-c", setting)]
    return capture(["git", *options, *args], cwd=tree)


def commit(tree: Path, message: str) -> None:
    git(tree, "commit", "--quiet", "--allow-empty", "--no-verify", "--message", message)


def our_directories() -> dict[str, Path]:
    """Each directory's place in the tree, and in this checkout."""
    same_place = [*ROOT.glob("llvm/*/**/CodeGen/ISelCommon"), *ROOT.glob("llvm/lib/Target/*")]
    places = {str(path.relative_to(ROOT)): path for path in same_place}
    others = ["clang", "cmake", "docs", "test", "utils"]
    return places | {f"trellis/{name}": ROOT / name for name in others}


def import_upstream(source: Path, tree: Path) -> None:
    upstream.unpack(source, tree)
    git(tree, "init", "--quiet", "--initial-branch=trellis")
    (tree / ".git/info").mkdir(exist_ok=True)
    (tree / ".git/info/exclude").write_text("/build/\n__pycache__/\n")
    git(tree, "add", "--all", "--force")
    commit(tree, UPSTREAM_SUBJECT)

    parents = ["llvm/lib/Target", "llvm/test/**", "llvm/unittests/**"]
    patterns = [f":(glob){parent}/{name}/**" for parent in parents for name in REPLACED_FOLDERS]
    git(tree, "rm", "--quiet", "--ignore-unmatch", *patterns)
    commit(tree, "Remove the backends that Trellis replaces, with their tests")


def digest(patch: Path) -> str:
    return hashlib.sha256(patch.read_bytes()).hexdigest()


def apply_patches(tree: Path, patches: Sequence[Path]) -> None:
    log = git(tree, "log", "--reverse", f"--format=%(trailers:key={PATCH_TRAILER},valueonly)")
    applied = log.split()
    if not set(applied) <= set(map(digest, patches)):
        raise Failure(f"{tree} has a patch that is no longer in the series; use a new directory")
    pending = [patch for patch in patches if digest(patch) not in applied]
    if pending and git(tree, "status", "--porcelain", "--untracked-files=no"):
        raise Failure(f"{tree} has uncommitted changes; commit or stash them first")
    start = git(tree, "rev-parse", "HEAD").strip()
    for patch in pending:
        try:
            git(tree, "apply", "--index", patch.resolve())
        except Failure as failure:
            # The tree was clean, so this takes back only the patches before.
            git(tree, "reset", "--quiet", "--keep", start)
            reason = str(failure).partition("\n")[2]
            raise Failure(f"{patch} does not apply:\n{reason}") from failure
        reason = patch.read_text().partition("\ndiff --git")[0].strip()
        commit(tree, f"{reason}\n\n{PATCH_TRAILER}: {digest(patch)}")


def contents(folder: Path) -> dict[Path, bytes]:
    files = (p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def is_current(place: Path, ours: Path, copy: bool) -> bool:
    if place.is_symlink():
        return not copy and place.readlink() == ours
    return copy and contents(place) == contents(ours)


def add_our_directories(tree: Path, copy: bool) -> None:
    directories = our_directories().items()
    stale = {name: ours for name, ours in directories if not is_current(tree / name, ours, copy)}
    if not stale:
        return
    if git(tree, "status", "--porcelain", "--", *stale):
        raise Failure(f"{tree} has uncommitted changes in Trellis's directories")
    for name, ours in stale.items():
        git(tree, "rm", "-r", "--quiet", "--ignore-unmatch", name)
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(tree / name, ignore_errors=True)
        if copy:
            shutil.copytree(ours, tree / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            (tree / name).symlink_to(ours)
    git(tree, "add", "--force", *stale)
    git(tree, "commit", "--quiet", "--no-verify", "--message=Add Trellis", "--", *stale)


def is_fork(tree: Path) -> bool:
    if not (tree / ".git").exists():
        return False
    return git(tree, "log", "--all", "--max-parents=0", "--format=%s").strip() == UPSTREAM_SUBJECT


def make_tree(
    tree: Path,
    source: Path | None = None,
    sha256: str = upstream.SHA256,
    series: Sequence[Path] = SERIES,
    copy: bool = False,
) -> None:
    patches = [patch for folder in series for patch in sorted(folder.glob("*.patch"))]
    if source:
        upstream.verify(source, sha256)
    if is_fork(tree):
        apply_patches(tree, patches)
        add_our_directories(tree, copy)
        return
    if tree.exists() and (not tree.is_dir() or any(tree.iterdir())):
        raise Failure(f"{tree} is neither empty nor a tree that utils/fork made")
    if not source:
        source = upstream.download()
        upstream.verify(source, sha256)

    # The tree appears only once it is whole.
    tree.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=tree.parent, prefix=f"{tree.name}.") as scratch:
        unfinished = Path(scratch) / "tree"
        import_upstream(source.resolve(), unfinished)
        apply_patches(unfinished, patches)
        add_our_directories(unfinished, copy)
        unfinished.rename(tree)
