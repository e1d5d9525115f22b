#define APART __attribute__((noinline))

APART unsigned scale(unsigned x) { return x * 5 + 1; }
APART unsigned mix(unsigned x, unsigned y) { return x ^ y; }
APART unsigned halve(unsigned x) { return x >> 1; }

int main(void) { return halve(mix(scale(12), 24)); }
