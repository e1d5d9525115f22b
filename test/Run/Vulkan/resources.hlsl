// Structs in a buffer, a typed buffer, implicit bindings, and a choice between buffers.

// ORACLE: def word(i): return given[i] + 6 * i + (i + 2) + 2 * i + (i if i % 2 else given[i + 64]) + 8

#include "Inputs/shader.h"

struct Record {
  uint key;
  float3 place;
  uint rest[3];
};

RWStructuredBuffer<Record> Records;
RWBuffer<float4> Texels;
static uint Calls = 7;

[numthreads(16, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  uint i = id.x;
  Record made = {Given[i], i, 2 * i, 3 * i, i, i + 1, i + 2};
  Records[2 * i] = made;
  Records[2 * i + 1] = Records[2 * i];
  float4 texel = {0, i, 2 * i, 0};
  Texels[i] = texel;

  Record read = Records[2 * i + 1];
  float4 seen = Texels[i];
  uint either = i % 2 ? Records[2 * i].rest[0] : Given[i + 64];
  Out[i] = read.key + uint(read.place.x + read.place.y + read.place.z) +
           read.rest[2 + id.y] + uint(seen.z) + either + ++Calls;
}
