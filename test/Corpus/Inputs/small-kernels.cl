// The shapes of access that a runtime has to see through.

kernel void saxpy(global float *y, global const float *x, float a) {
  int i = get_global_id(0);
  y[i] = a * x[i] + y[i];
}

#define TILE 16
kernel void sgemm(global float *c, global const float *a, global const float *b, int n) {
  local float rows[TILE][TILE], columns[TILE][TILE];
  int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    rows[y][x] = a[row * n + start + x];
    columns[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k)
      sum += rows[y][k] * columns[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

kernel void stencil(global float *restrict to, global const float *restrict from, int n) {
  int x = get_global_id(0), y = get_global_id(1), at = y * n + x;
  if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
    to[at] = 0.25f * (from[at - 1] + from[at + 1] + from[at - n] + from[at + n]);
}

kernel void reduce(global float *sums, global const float *from, local float *part) {
  size_t own = get_local_id(0);
  part[own] = from[get_global_id(0)];
  for (size_t step = get_local_size(0) / 2; step; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own < step)
      part[own] += part[own + step];
  }
  if (!own)
    sums[get_group_id(0)] = *part;
}

typedef struct {
  float x, y, z, mass;
} Body;
kernel void bodies(global float *pull, global const Body *all, int n) {
  Body own = all[get_global_id(0)];
  float sum = 0;
  for (global const Body *other = all; other != all + n; ++other)
    sum += other->mass * rsqrt(pown(other->x - own.x, 2) + fabs(other->y - own.y) + other->z);
  pull[get_global_id(0)] = sum;
}
