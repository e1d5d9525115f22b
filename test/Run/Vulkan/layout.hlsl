// A structured buffer pads no vector, and aligns each scalar to its size. So a Point takes 4 words
// and a Body 16: tag 0, corners 1 to 6, a gap, mass 8 and 9, centre 10 to 13, last 14, and a gap.

// ORACLE: def word(i):
// ORACLE:     n, lane = divmod(i, 4)
// ORACLE:     body, point = given[16 * n :], given[4 * n :]
// ORACLE:     if n % 2: return body[10 + lane]
// ORACLE:     corner = body[1 + 3 * (n // 2 % 2) + n % 3]
// ORACLE:     return [point[3], corner, body[9] + body[14], point[2] + body[13]][lane]

#include "Inputs/shader.h"

struct Point {
  uint3 place;
  uint weight;
};

struct Body {
  uint tag;
  uint3 corners[2];
  unsigned long mass;
  Point centre;
  uint last;
};

RWStructuredBuffer<Point> Results : register(u0);
[[vk::binding(1)]] StructuredBuffer<Point> Points;
[[vk::binding(1)]] StructuredBuffer<Body> Bodies;
[[vk::binding(2)]] RWStructuredBuffer<Body> Copies;

[numthreads(8, 1, 1)] void main(uint n : SV_DispatchThreadID) {
  if (n >= 16)
    return;
  Copies[n] = Bodies[n];
  if (n % 2) {
    Results[n] = Copies[n].centre;
    return;
  }
  Results[n].weight = Points[n].place.z + Bodies[n].centre.weight;
  uint3 place = {Points[n].weight, Copies[n].corners[n / 2 % 2][n % 3],
                 uint(Bodies[n].mass >> 32) + Copies[n].last};
  Results[n].place = place;
}
