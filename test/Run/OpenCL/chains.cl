// Pointers that are chosen, stepped, compared and made integers, on the way from their origins.

typedef struct __attribute__((packed)) {
  char tag;
  int values[3];
} Odd;
constant int steps[2][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};

kernel void test(global uint *out) {
  local Odd odds[64];
  int own[8], i = get_global_id(0), sum = 0;
  for (int *p = own; p != own + 8; ++p)
    *p = i + (p - own);
  odds[i].values[i % 3] = own[i % 8];
  barrier(CLK_LOCAL_MEM_FENCE);
  constant int *row = i & 1 ? steps[1] : &steps[0][1];
  size_t address = (size_t)out;
  global uint *step = out;
  for (int n = 0; n != i; ++n) {
    sum += row[n % 3];
    address = n & 1 ? (size_t)++step : (size_t)(step++ + 1);
  }
  int first = i & 1 ? 5 : 2, wanted = first * i + i / 3 * 3 + (i % 3 == 2);
  int other = 63 - i;
  *(global uint *)address = sum == wanted && step - out == i && odds[other].values[other % 3] == other + other % 8;
}
