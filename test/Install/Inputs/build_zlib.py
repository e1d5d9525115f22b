"""Builds zlib three ways with an installed toolchain. Each must pass, with the same objects."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, sys.argv[1])

from trellis import install  # noqa: E402
from trellis.shell import capture  # noqa: E402

TRIPLES = ["arm-linux-gnueabihf", "hexagon-unknown-linux-musl"]
LOOPBACK = "127.0.0.1"


@contextmanager
def distccd(compiler, work):
    """Serves that compiler alone, and yields the log."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    log, commands = work / "distccd.log", work / "commands"
    commands.write_text(f"{compiler}\n")
    with log.open("w") as stream:
        server = subprocess.Popen(
            ["distccd", "--daemon", "--no-detach", "--log-stderr", "--jobs=1"]
            + [f"--listen={LOOPBACK}", f"--allow={LOOPBACK}", f"--port={port}"],
            env={"PATH": os.environ["PATH"], "DISTCC_CMDLIST": str(commands)},
            stderr=stream,
        )
    try:
        for _ in range(100):
            with socket.socket() as client:
                if client.connect_ex((LOOPBACK, port)) == 0:
                    break
            time.sleep(0.1)
        os.environ.update(DISTCC_HOSTS=f"{LOOPBACK}:{port}/1", DISTCC_FALLBACK="0")
        yield log
    finally:
        server.terminate()
        server.wait()


def build(source, toolchain, folder, *options):
    """Builds and tests afresh, and returns the objects."""
    configure = ["cmake", "-S", source, "-B", folder, "--toolchain", toolchain]
    capture([*configure, "-DCMAKE_BUILD_TYPE=Release", *options])
    capture(["cmake", "--build", folder, "--clean-first"])
    assert "0 tests failed out of 2" in capture(["ctest", "--test-dir", folder], timeout=300)
    return {path: path.read_bytes() for path in folder.glob("CMakeFiles/*.dir/**/*.o")}


def cache_hits():
    counts = dict(line.split() for line in capture(["ccache", "--print-stats"]).splitlines())
    return int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"])


def check(source, toolchain, folder, log):
    direct = build(source, toolchain, folder)
    assert len(direct) > 30

    def rebuild():
        again = build(source, toolchain, folder, "-DCMAKE_C_COMPILER_LAUNCHER=ccache")
        assert again == direct, [path for path in direct if again.get(path) != direct[path]]

    served = log.read_text().count("COMPILE_OK")
    rebuild()
    served = log.read_text().count("COMPILE_OK") - served
    # zlib compiles its library twice, which may come to the same.
    assert served >= len(direct) // 2, log.read_text()

    hits = cache_hits()
    rebuild()
    assert cache_hits() - hits == len(direct)
    print(f"{toolchain.stem}: {len(direct)} objects, {served} from distccd, then all from ccache")


# distccd does not stay root, and lit's temporary folder is private.
with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
    work = Path(scratch)
    work.chmod(0o755)
    capture(["cmake", "--install", sys.argv[2], "--prefix", work / "the tools"])
    home = work / "the tools/lib/trellis"
    install.source_package("zlib/bookworm", work)
    (source,) = work.glob("zlib-*")
    # Debian removes this Windows resource, which CMakeLists.txt lists for every system.
    (source / "win32").mkdir()
    (source / "win32/zlib1.rc").touch()
    os.environ.update(CCACHE_DIR=f"{work}/ccache", CCACHE_PREFIX="distcc", DISTCC_DIR=scratch)
    with distccd(home / "bin/trellis-clang", work) as log:
        for triple in TRIPLES:
            check(source, home / f"toolchains/{triple}.cmake", work / triple, log)
