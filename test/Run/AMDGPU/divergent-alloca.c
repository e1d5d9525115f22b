// Lanes share one stack pointer, so an array whose length differs by lane takes the longest's room.

__attribute__((noinline)) static void fill(volatile int *words, int count, int first) {
  volatile int own[4] = {0};
  for (int i = 0; i < count; i++)
    words[i] = first + i + own[i % 4];
}

int main(void) {
  int id = __builtin_amdgcn_workitem_id_x(), count = 1 + id * 7 % 23;
  volatile int outer[count];
  fill(outer, count, id);
  for (int trip = 0; trip < id % 4; trip++) {
    volatile int inner[count + trip] __attribute__((aligned(64)));
    fill(inner, count + trip, 100);
    if (inner[count + trip - 1] != 99 + count + trip || (unsigned long)inner % 64)
      return __LINE__;
  }
  return outer[0] == id && outer[count - 1] == id + count - 1 ? 0 : __LINE__;
}
