// Addresses of globals of every linkage, and thread-local storage of every model.

#include "Inputs/check.h"
#include <pthread.h>

int visible[100000] = {[1] = 1, [99999] = 2};
static short hidden[50000];
extern int absent __attribute__((weak));
extern int absent_hidden __attribute__((weak, visibility("hidden")));
extern void absent_function(void) __attribute__((weak));
extern int same[100000] __attribute__((alias("visible")));
int été = 3;

#define MODEL(name) __thread __attribute__((tls_model(name)))
MODEL("global-dynamic") int general[3] = {1, 2, 3};
static MODEL("local-dynamic") long long local = 4;
MODEL("initial-exec") double initial = 5;
MODEL("local-exec") char executable = 6;

NOINLINE int sum(int a, int b, int c, int d, int e) { return a + b + c + d + e; }
NOINLINE void maybe_call(void) {
  if (absent_function)
    absent_function();
}

static void *fresh_copies(void *theirs) {
  CHECK(theirs != general);
  CHECK(sum(general[0], general[2], local, initial, executable) == 19);
  general[2] = local = initial = executable = 0;
  return 0;
}

int main(void) {
  CHECK(visible[1] == 1 && visible[99999] == 2 && OPAQUE(&same[99999]) == &visible[99999]);
  *OPAQUE(&hidden[49999]) = -7;
  CHECK(hidden[49999] == -7 && été == 3);
  CHECK(!&absent && !&absent_hidden);
  maybe_call();
  CHECK(OPAQUE(&sum)(1, 2, 3, 4, 5) == 15 && OPAQUE(&abs)(-4) == 4);

  general[2] = 30, local = 40, initial = 50, executable = 60;
  pthread_t thread;
  CHECK(pthread_create(&thread, 0, fresh_copies, general) == 0 && pthread_join(thread, 0) == 0);
  CHECK(sum(general[0], general[2], local, initial, executable) == 181);
}
