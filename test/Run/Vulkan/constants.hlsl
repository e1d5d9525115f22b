// A constant buffer and the push constants both hold the input, each in its own layout.
// ORACLE: def word(i):
// ORACLE:     pair = given[12 + 4 * (i % 3)] + given[24] + given[32 + 4 * (i % 2)]
// ORACLE:     return given[0] + given[6] * 3 + given[9] * 5 + pair * 7 + given[2] + given[4 + i % 2] * 11 + 9

typedef vector<unsigned, 3> Three;
struct Inner {
  Three place;
  unsigned tag;
  unsigned ids[1];
};
struct Pushed {
  unsigned first;
  Three rest;
  unsigned table[2];
};

RWStructuredBuffer<unsigned> Out : register(u0);
cbuffer Settings : register(b5) {
  unsigned scale;
  Three shift;
  vector<unsigned, 4> row;
  unsigned table[3];
  Inner inner;
  unsigned last[2];
};
[[vk::push_constant]] Pushed pushed;
[[vk::constant_id(1)]] const unsigned chosen = 9;

[numthreads(64, 1, 1)] void main(unsigned i : SV_DispatchThreadID) {
  unsigned pair = table[i % 3] + inner.place.x + last[i % 2];
  Out[i] = scale + shift.z * 3 + row.y * 5 + pair * 7 + pushed.rest.y + pushed.table[i % 2] * 11 + chosen;
}
