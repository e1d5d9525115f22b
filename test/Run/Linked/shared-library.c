// A library in one instruction set and its program in the other share functions, data and each
// kind of thread-local variable.

// DEFINE: %{cc} = %clang --target=arm-linux-gnueabihf -fuse-ld=lld -fstack-protector-all $cell %s
// DEFINE: %{both} = %{cc} $library -fPIC -shared -DLIBRARY -o %t.so && %{cc} $program %t.so -o %t \
// DEFINE:   && qemu-arm -L /usr/arm-linux-gnueabihf %t
// RUN: library=-mthumb program=-marm; %each-cell %{both} %done
// RUN: library=-marm program='-mthumb -fno-pie -no-pie'; %each-cell %{both} %done

#include "../Inputs/check.h"
#include <pthread.h>

extern int plain;
extern __thread int general;
extern __thread int initial __attribute__((tls_model("initial-exec")));
int visit(int (*back)(int));

#ifdef LIBRARY
int plain = 1;
__thread int general = 10, initial = 100;
static __thread int local __attribute__((tls_model("local-dynamic"))) = 1000;
int visit(int (*back)(int)) { return back(plain + general + initial + local++); }
#else
static __thread int own = 10000;
static int add_own(int sum) { return sum + own; }

static void *run(void *unused) {
  CHECK(visit(add_own) == 11111);
  ++general, ++initial, ++own;
  CHECK(visit(add_own) == 11115);
  return unused;
}

int main(void) {
  pthread_t thread;
  run(0);
  CHECK(pthread_create(&thread, 0, run, 0) == 0 && pthread_join(thread, 0) == 0 && plain == 1);
}
#endif
