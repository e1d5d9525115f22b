// fma rounds once, whatever the sizes of its operands.
// ORACLE: import struct
// ORACLE: from fractions import Fraction
// ORACLE: def real(bits): return struct.unpack("f", struct.pack("I", bits))[0]
// ORACLE: def word(i):
// ORACLE:     a, b = real(given[i] % 2**23 + (64 + 2 * i << 23)), real(given[i + 64] % 2**23 + (120 << 23))
// ORACLE:     near = real(struct.unpack("I", struct.pack("f", -a * b))[0] + i % 4)
// ORACLE:     single = struct.unpack("I", struct.pack("f", a * b + near))[0]
// ORACLE:     x, y = a / 3, b / 7
// ORACLE:     double = float(Fraction(x) * Fraction(y) + Fraction(-x * y * 2 ** (i % 5 * 15 - 30)))
// ORACLE:     return single + sum(struct.unpack("2I", struct.pack("d", double)))

kernel void test(global uint *out, global const uint *given) {
  uint i = get_global_id(0);
  float a = as_float(given[i] % (1 << 23) + (64 + 2 * i << 23)), b = as_float(given[i + 64] % (1 << 23) + (120 << 23));
  float near = as_float(as_uint(-a * b) + i % 4);
  double x = a / 3.0, y = b / 7.0;
  uint2 halves = as_uint2(fma(x, y, ldexp(-x * y, (int)(i % 5) * 15 - 30)));
  out[i] = as_uint(fma(a, b, near)) + halves.x + halves.y;
}
