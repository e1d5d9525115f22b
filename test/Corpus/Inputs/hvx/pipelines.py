"""FOLDER: has Halide write the IR of four pipelines there. halide.c calls them."""

import sys

import halide as hl

TARGET = "hexagon-32-noos-hvx-hvx_v66-no_runtime-no_asserts-no_bounds_query"
BYTES = 128
x, y, xi, yi = map(hl.Var, ["x", "y", "xi", "yi"])
U8, U16, I16, I32 = hl.UInt(8), hl.UInt(16), hl.Int(16), hl.Int(32)


def align(buffer):
    """Promises that each row starts at zero, on a vector's boundary."""
    buffer.set_host_alignment(BYTES)
    buffer.dim(0).set_min(0)
    buffer.dim(1).set_min(0).set_stride(buffer.dim(1).stride() / BYTES * BYTES)
    return buffer


def image(name):
    return align(hl.ImageParam(U8, 2, name))


def saturate(value):
    return hl.cast(U8, hl.clamp(value, 0, 255))


def blur():
    source, across, result = image("source"), hl.Func(), hl.Func()
    across[x, y] = sum(hl.cast(U16, source[x + n, y]) for n in range(3)) / 3
    result[x, y] = hl.cast(U8, sum(across[x, y + n] for n in range(3)) / 3)
    result.split(y, y, yi, 16).vectorize(x, BYTES, hl.TailStrategy.RoundUp)
    across.store_at(result, y).compute_at(result, yi).vectorize(x, BYTES, hl.TailStrategy.RoundUp)
    align(result.output_buffer())
    return result, [source]


def convolution():
    source, weights, result = image("source"), hl.ImageParam(hl.Int(8), 2, "weights"), hl.Func()
    total = sum(
        hl.cast(I16, source[x + i, y + j]) * hl.cast(I16, weights[i, j])
        for j in range(3)
        for i in range(3)
    )
    result[x, y] = saturate(total >> 4)
    result.tile(x, y, xi, yi, BYTES, 4, hl.TailStrategy.RoundUp).vectorize(xi).unroll(yi)
    align(result.output_buffer())
    return result, [source, weights]


def histogram():
    """Counts each row, sums the counts, and equalizes the image by a table."""
    source, (rows, counts, below, table, result) = image("source"), (hl.Func() for _ in range(5))
    across, down = (hl.RDom([(0, source.dim(n).extent())]) for n in range(2))
    rows[x, y] = 0
    rows[hl.cast(I32, source[across.x, y]), y] += 1
    counts[x] = 0
    counts[x] += rows[x, down.x]
    level = hl.RDom([(1, 255)])
    below[x] = counts[0]
    below[level.x] = below[level.x - 1] + counts[level.x]
    table[x] = saturate(below[x] >> 6)
    result[x, y] = table[hl.cast(I32, source[x, y])]
    for stage in (rows, counts, below, table):
        stage.compute_root().bound(x, 0, 256).vectorize(x, BYTES if stage is table else BYTES // 4)
    rows.bound_extent(y, 32)
    counts.update().vectorize(x, BYTES // 4)
    result.vectorize(x, BYTES, hl.TailStrategy.RoundUp)
    align(result.output_buffer())
    return result, [source]


def multiply():
    """Bytes times bytes, four terms at a time, then scaled by a fraction and saturated."""
    left, right, sums, result = image("left"), image("right"), hl.Func(), hl.Func()
    scale, k = hl.Param(I32, "scale"), hl.RDom([(0, left.dim(0).extent() / 4)])
    sums[x, y] = hl.cast(hl.UInt(32), 0)
    sums[x, y] += sum(
        hl.cast(hl.UInt(32), hl.cast(U16, right[x, 4 * k.x + n]) * left[4 * k.x + n, y])
        for n in range(4)
    )
    result[x, y] = saturate((hl.cast(I32, sums[x, y]) * scale + (1 << 15)) >> 16)
    result.tile(x, y, xi, yi, BYTES, 4, hl.TailStrategy.RoundUp).vectorize(xi).unroll(yi)
    sums.compute_at(result, x).vectorize(x).unroll(y)
    sums.update().reorder(x, y, k.x).vectorize(x).unroll(y)
    align(result.output_buffer())
    return result, [left, right, scale]


for make in (blur, convolution, histogram, multiply):
    pipeline, arguments = make()
    name = make.__name__
    pipeline.compile_to_llvm_assembly(
        f"{sys.argv[1]}/{name}.ll", arguments, name, hl.Target(TARGET)
    )
