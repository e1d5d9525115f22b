"""Draws the compile times with gnuplot."""

from collections.abc import Sequence
from pathlib import Path

from ..cells import LEVELS, SELECTORS
from ..shell import capture
from .comparison import Result


def draw(results: Sequence[Result], output: Path, work: Path) -> None:
    script = [
        "set terminal svg size 900,620 background 'white' font 'sans,12'",
        f"set multiplot layout {len(LEVELS)},1",
        "set style data histograms; set style fill solid; set grid ytics",
        "set key top left Left reverse; set yrange [0:*]; set bmargin 3",
        "set xtics scale 0 noenhanced",
    ]
    for level in LEVELS:
        rows = [
            f'"{result.target}\\n{result.corpus}" '
            + " ".join(f"{result.speed_up(tool):.2f}" for tool in result.ours)
            for result in results
            if result.level == level
        ]
        bars = [f"$rows using {n}:xtic(1) title '{name}'" for n, name in enumerate(SELECTORS, 2)]
        script += ["$rows << END", *rows, "END"]
        script.append(f'set title "Upstream\'s compile time divided by ours, at {level}"')
        script += [f"plot {', '.join(bars)}, 1 title 'upstream' linecolor 'black'"] * bool(rows)
    (work / "chart.gp").write_text("\n".join([*script, "unset multiplot"]))
    output.write_text(capture(["gnuplot", work / "chart.gp"]))
