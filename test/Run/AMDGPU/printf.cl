// OpenCL's printf, with each kind of argument.
// ITEMS: 2
// PRINTS: item 0: -5 ff 1.50 größe x
// PRINTS: item 1: -4 100 2.50 größe y
// PRINTS: 1099511627776 1,2,3,4

kernel void test(global uint *out) {
  int id = get_global_id(0);
  int status = printf("item %d: %d %x %.2f %s %c\n", id, id - 5, 255 + id, id + 1.5f, "größe", 'x' + id);
  if (id)
    printf("%ld %v4hld\n", (long)id << 40, (int4)(id, 2, 3, 4));
  out[id] = status + 1;
}
