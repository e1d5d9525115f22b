// The runtime reads the same from our kernels as from upstream's, for every chip and version.

// RUN: env PYTHONPATH=%utils %python %S/Inputs/same-description.py %llc %s

kernel void plain(global float *restrict out, constant float4 *in, char scale) {
  out[get_global_id(0)] = in[get_group_id(0)].y * scale;
}

struct pair {
  double first;
  short second;
};

__attribute__((reqd_work_group_size(8, 4, 2), vec_type_hint(int4))) kernel void
tiled(global volatile int *out, local int *extra, struct pair given, read_only image2d_t image) {
  local int tile[64];
  tile[get_local_id(0) + 8 * get_local_id(1) + 32 * get_local_id(2)] = given.second + *extra;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(2)] = tile[*out] + get_num_groups(1);
}

kernel void with_frame(global int *out) {
  volatile int own[40];
  own[out[0]] = 1;
  *out = own[out[1]];
}

kernel void prints(int number) { printf("%d\n", number); }
