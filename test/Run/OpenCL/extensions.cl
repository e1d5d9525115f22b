// Bit fields, products of bytes, updates of floats and specialization constants.
// DEVICES: spirv|vulkan
// FLAGS: -cl-std=CL3.0
// ORACLE: def signed(x, bits): return x - (x >> bits - 1 << bits) if bits else 0
// ORACLE: def lanes(x, sign): return [signed(b, 8) if sign else b for b in x.to_bytes(4, "little")]
// ORACLE: def dot(a, sa, b, sb): return sum(p * q for p, q in zip(lanes(a, sa), lanes(b, sb)))
// ORACLE: def word(i):
// ORACLE:     a, b, count = given[i], given[i + 64], i % 33
// ORACLE:     offset, ones = min(i % 7, 32 - count), 2**count - 1
// ORACLE:     field = a >> offset & ones
// ORACLE:     results = [a & ~(ones << offset) | (b & ones) << offset, field, signed(field, count)]
// ORACLE:     results += [int(f"{a:032b}"[::-1], 2), *(dot(a, s & 1, b, s & 2) for s in range(4))]
// ORACLE:     results += [dot(a, 0, b, 1), min(dot(a, 1, b, 1) + 2**31 - 9, 2**31 - 1), 7, 2016]
// ORACLE:     return sum(value * 31**n for n, value in enumerate(reversed(results)))

__attribute__((overloadable)) int __spirv_SpecConstant(int number, int value);

kernel void test(global uint *out, global const uint *given) {
  local atomic_float sum;
  uint i = get_global_id(0), a = given[i], b = given[i + 64], count = i % 33, offset = min(i % 7, 32 - count);
  if (!i)
    atomic_init(&sum, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_add_explicit(&sum, (float)i, memory_order_relaxed, memory_scope_work_group);
  barrier(CLK_LOCAL_MEM_FENCE);
  uint results[] = {bitfield_insert(a, b, offset, count),
                    bitfield_extract_unsigned(a, offset, count),
                    bitfield_extract_signed((uint2)a, offset, count).y,
                    bit_reverse(a),
                    dot(as_uchar4(a), as_uchar4(b)),
                    dot(as_char4(a), as_uchar4(b)),
                    dot(as_uchar4(a), as_char4(b)),
                    dot(as_char4(a), as_char4(b)),
                    dot_4x8packed_us_int(a, b),
                    dot_acc_sat(as_char4(a), as_char4(b), INT_MAX - 8),
                    __spirv_SpecConstant(9, 7),
                    atomic_load(&sum)};
  for (int n = 0; n != sizeof results / sizeof *results; ++n)
    out[i] = out[i] * 31 + results[n];
}
