// launches.py has the arguments. Each kernel writes floats.

#define MODES(n, filter)                                                             \
  {                                                                                  \
    const sampler_t edge = filter | CLK_ADDRESS_CLAMP_TO_EDGE;                       \
    const sampler_t border = filter | CLK_ADDRESS_CLAMP;                             \
    const sampler_t repeat = filter | CLK_ADDRESS_REPEAT | CLK_NORMALIZED_COORDS_TRUE; \
    const sampler_t mirror = filter | CLK_ADDRESS_MIRRORED_REPEAT | CLK_NORMALIZED_COORDS_TRUE; \
    out[10 * i + n] = read_imagef(from, edge, at);                                   \
    out[10 * i + n + 1] = read_imagef(from, border, at);                             \
    out[10 * i + n + 2] = read_imagef(from, repeat, at / 4);                         \
    out[10 * i + n + 3] = read_imagef(from, mirror, at / 4);                         \
    out[10 * i + 8] = read_imagef(from, border, place);                                        \
  }

kernel void sample(global float4 *out, read_only image2d_t from, write_only image2d_t to) {
  int2 place = (int2)(get_global_id(0), get_global_id(1)) - 2;
  float2 at = convert_float2(place) * 1.25f + 0.125f;
  size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
  MODES(4, CLK_FILTER_LINEAR)
  MODES(0, CLK_FILTER_NEAREST)
  out[10 * i + 9] = (float4)(convert_float2(get_image_dim(to)), get_image_channel_order(from), get_work_dim());
  if (all(place >= 0 && place < get_image_width(from)))
    write_imagef(to, place.yx, 2 * read_imagef(from, place));
}

typedef struct {
  char tag;
  float weights[3];
} Settings;
constant float table[] = {1, 2, 3, 4};

kernel void arguments(global float *out, char small, local float *shared, constant float *given, short4 narrow,
                      Settings settings, float16 wide, double3 deep) {
  size_t own = get_local_id(0), i = get_global_id(0);
  constant float *choices[] = {given, table, given + 4};
  shared[own] = choices[i % 3][i % 4] + settings.weights[i % 3];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = shared[get_local_size(0) - 1 - own] * small + narrow.w + settings.tag + wide.sb + fma(deep.x, deep.y, deep.z);
}
