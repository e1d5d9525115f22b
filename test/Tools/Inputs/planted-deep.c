// The fault is in `mix`, among functions that share variables and pass pointers and structures.

#define APART __attribute__((noinline))

struct pair { unsigned low, high; };
struct wide { unsigned words[6]; };

static const unsigned char steps[] = {3, 1, 4, 1, 5, 9, 2, 6};
static unsigned history[8], calls;

APART static void note(unsigned value) { history[calls++ & 7] += value; }

APART static struct pair split(unsigned long long both) {
  return (struct pair){both, both >> 32};
}

APART static struct wide spread(const struct pair *pair) {
  struct wide wide;
  for (int i = 0; i != 6; i++)
    wide.words[i] = pair->low * steps[i] + pair->high;
  return wide;
}

APART static void mix(unsigned *into, struct wide wide) {
  for (int i = 0; i != 6; i++)
    *into = *into * 3 ^ wide.words[i];
  note(*into);
}

APART static unsigned fold(const unsigned *words, int count) {
  unsigned sum = 0;
  while (count--)
    sum = sum * 7 + words[count];
  return sum;
}

int main(void) {
  unsigned state = 5;
  for (int round = 0; round != 4; round++) {
    struct pair pair = split(0x100000003ull * (state + round));
    mix(&state, spread(&pair));
  }
  return fold(history, 8) % 251;
}
