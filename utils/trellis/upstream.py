"""Gets the pinned LLVM source."""

import hashlib
import re
import shutil
import tempfile
from pathlib import Path

from . import install
from .shell import CACHE, Failure, capture

VERSION = "19.1.7"
TARBALL = f"llvm-toolchain-19_{VERSION}.orig.tar.xz"
SHA256 = "ae498f3bc58ae2d9f64ef5f0c035c4240152bf015a5b7738b15c22e93bdc97ce"


def download() -> Path:
    """Debian's source tarball."""
    cached = CACHE / TARBALL
    if cached.exists():
        return cached
    if not shutil.which("apt-get"):
        raise Failure(f"this is not Debian; get {TARBALL} and pass it as --source")
    print(f"Downloading {TARBALL}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        install.source_package("llvm-toolchain-19", work, "--download-only")
        if not (work / TARBALL).exists():
            raise Failure(f"Debian no longer offers {TARBALL}; pass a copy as --source")
        CACHE.mkdir(parents=True, exist_ok=True)
        shutil.move(work / TARBALL, cached)
    return cached


def verify(source: Path, sha256: str) -> None:
    if source.is_dir():
        file = source / "cmake/Modules/LLVMVersion.cmake"
        text = file.read_text() if file.exists() else ""
        if ".".join(re.findall(r"set\(LLVM_VERSION_\w+ (\d+)\)", text)) != VERSION:
            raise Failure(f"{source} is not a checkout of llvm-project {VERSION}")
        return
    if not source.exists():
        raise Failure(f"{source} does not exist")
    with source.open("rb") as tarball:
        actual = hashlib.file_digest(tarball, "sha256").hexdigest()
    if actual != sha256:
        raise Failure(f"{source} has the checksum {actual}, not {sha256}")


def unpack(source: Path, tree: Path) -> None:
    tree.mkdir()
    if not source.is_dir():
        capture(["tar", "-xf", source, "-C", tree, "--strip-components=1", "--no-same-owner"])
    elif (source / ".git").exists():
        capture(["git", "checkout-index", "--all", f"--prefix={tree}/"], cwd=source)
    else:
        shutil.copytree(source, tree, symlinks=True, dirs_exist_ok=True)
