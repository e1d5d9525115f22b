// FLAGS: -w
// Each half calls the other. The objects beside this are the half with PEER defined, as Trellis
// 819c0fe compiled it: `clang --target=TRIPLE FLAGS -O2 -DPEER -c`, with each platform's flags.
// They stand for what users have stored, so neither they nor this file may change.

#ifdef PEER
#define OURS released
#define THEIRS today
#else
#define OURS today
#define THEIRS released
#endif

struct pair { int a, b; };
struct floats { float x, y, z; };
struct large { char tag; long long wide; int rest[9]; };
typedef float quad __attribute__((vector_size(16)));
typedef char bytes __attribute__((vector_size(8)));
struct counted { int &count; ~counted() { ++count; } };

#define INTERFACE                                                                                  \
  extern __thread int own __attribute__((tls_model("initial-exec")));                              \
  long long scalars(char, long long, float, short, double, int, long long, double);                \
  large structures(int, pair, floats, large);                                                      \
  quad vectors(int, quad, bytes);                                                                  \
  double unnamed(int, ...);                                                                        \
  int descend(int depth, int &destroyed, void **jump);                                             \
  int check();
namespace today { INTERFACE }
namespace released { INTERFACE }

namespace OURS {
__thread int own = 5;

long long scalars(char a, long long b, float c, short d, double e, int f, long long g, double h) {
  return a + 2 * b + 3 * (long long)c + 4 * d + 5 * (long long)e + 6 * f + 7 * g + 8 * (long long)h;
}

large structures(int n, pair p, floats f, large l) {
  l.rest[8] += n + 10 * p.b + 100 * (int)f.z;
  return l;
}

quad vectors(int n, quad q, bytes b) { return quad{q[3], q[0], (float)n, (float)b[7]}; }

double unnamed(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  double sum = __builtin_va_arg(list, pair).b;
  while (count--) {
    sum += __builtin_va_arg(list, int);
    sum += __builtin_va_arg(list, double);
  }
  return sum + __builtin_va_arg(list, large).rest[8];
}

// Through frames of both halves, each with a frame pointer, and out by a throw or a long jump.
int descend(int depth, int &destroyed, void **jump) {
  volatile int room[depth + 1];
  room[depth] = depth;
  counted guard{destroyed};
#ifdef __arm__
  if (!depth && jump)
    __builtin_longjmp(jump, 1);
#endif
  if (!depth)
    throw 7;
  return THEIRS::descend(depth - 1, destroyed, jump) + room[depth];
}

int check() {
  large l = {1, 1ll << 40, {[8] = 1000}};
  if (THEIRS::scalars(1, 1ll << 40, 3, -4, 5, 6, -7, 8) != (2ll << 40) + 70)
    return 1;
  large m = THEIRS::structures(1, {0, 2}, {0, 0, 3}, l);
  if (m.rest[8] != 1321 || m.wide != l.wide)
    return 2;
  quad q = THEIRS::vectors(9, quad{1, 2, 3, 4}, bytes{0, 0, 0, 0, 0, 0, 0, 8});
  if (q[0] != 4 || q[1] != 1 || q[2] != 9 || q[3] != 8)
    return 3;
  if (THEIRS::unnamed(3, pair{0, 100}, 1, 0.5, 2, 0.25, 3, 8.0, l) != 1114.75)
    return 4;
  if (THEIRS::own != 5 || &THEIRS::own == &own)
    return 5;
  int destroyed = 0;
  try {
    return 6 + 0 * THEIRS::descend(4, destroyed, 0);
  } catch (int thrown) {
    if (thrown != 7 || destroyed != 5)
      return 7;
  }
#ifdef __arm__
  void *jump[5];
  volatile int room[destroyed];
  room[4] = 9;
  if (!__builtin_setjmp(jump))
    return 8 + 0 * THEIRS::descend(2, destroyed, jump);
  return room[4] == 9 ? 0 : 9;
#endif
  return 0;
}
} // namespace OURS

#ifndef PEER
int main() { return today::check() + 10 * released::check(); }
#endif
