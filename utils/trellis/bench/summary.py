"""The geometric means over each target's corpora, as a table and as a chart."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import geometric_mean

from ..shell import capture
from . import comparison, whole

# By target, and then by level and tool.
Means = Mapping[str, Mapping[tuple[str, str], float]]


def find_means(results: Mapping[str, Sequence[comparison.Result | whole.Result]]) -> Means:
    """Takes each tool's results. The default selectors count."""
    ratios: dict[str, dict[tuple[str, str], list[float]]] = {}
    for tool, own in results.items():
        for result in own:
            if result.corpus != whole.TEN_LINES:
                columns = ratios.setdefault(result.target, {})
                columns.setdefault((result.level, tool), []).append(result.default_speed_up)
    return {
        target: {column: geometric_mean(found) for column, found in columns.items()}
        for target, columns in ratios.items()
    }


def list_columns(means: Means) -> list[tuple[str, str]]:
    return list(dict.fromkeys(column for columns in means.values() for column in columns))


def report(means: Means) -> str:
    columns = list_columns(means)
    return comparison.table(
        "Upstream's time divided by ours: geometric means",
        ["Target", *(f"`{tool} {level}`" for level, tool in columns)],
        (
            [target, *(f"{own[column]:.1f}" if column in own else "-" for column in columns)]
            for target, own in means.items()
        ),
    )


def draw(means: Means, output: Path, work: Path) -> None:
    """With gnuplot: a panel for each tool, and in it a bar for each target and level."""
    tools = list(dict.fromkeys(tool for _, tool in list_columns(means)))
    levels = list(dict.fromkeys(level for level, _ in list_columns(means)))
    script = [
        "set terminal svg size 900,340 background 'white' font 'sans,12'",
        f"set multiplot layout 1,{len(tools)}",
        "set style data histograms; set style fill solid; set grid ytics",
        "set key top left Left reverse samplen 1; set yrange [0:*]; set xtics scale 0",
        "set offsets 0, 0, graph 0.25, 0",
    ]
    bars = [f"$rows using {n}:xtic(1) title '{level}'" for n, level in enumerate(levels, 2)]
    for tool in tools:
        rows = [
            " ".join([target, *(f"{own.get((level, tool), 0):.2f}" for level in levels)])
            for target, own in means.items()
        ]
        script += ["$rows << END", *rows, "END"]
        script.append(f'set title "{tool}: upstream\'s time divided by ours"')
        script.append(f"plot {', '.join(bars)}, 1 title 'upstream' linecolor 'black'")
    (work / "chart.gp").write_text("\n".join([*script, "unset multiplot"]))
    output.write_text(capture(["gnuplot", work / "chart.gp"]))
