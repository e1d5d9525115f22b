"""Vector code for ARM: C loops for the vectorizer, and kernels as Cortex-M55's users write them."""

from functools import partial
from pathlib import Path

from .cells import M55, NEON, SIMD_PLATFORMS, BigEndian, Platform, cells
from .corpora import INPUTS, Case
from .hvx import LOOPS, check, driver_of, make_driver, on_host

KERNELS = INPUTS / "Inputs/mve/kernels.c"


def cases(work: Path) -> list[Case]:
    """The digests of the loops follow the host's byte order."""
    little = [platform for platform in SIMD_PLATFORMS if not isinstance(platform, BigEndian)]
    found = []
    sources: dict[Path, list[Platform]] = {LOOPS: [NEON, *little], KERNELS: [M55]}
    for source, platforms in sources.items():
        expected = on_host(source, work)
        for platform in platforms:
            driver = make_driver(driver_of(source), work, platform)
            found += [
                Case(source.stem, cell, partial(check, cell, [source], driver, expected))
                for cell in cells([platform])
            ]
    return found
