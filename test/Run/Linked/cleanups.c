// On Hexagon, the commands that the docs show make programs that unwind.
// RUN: %each-cell %clang --target=hexagon-unknown-linux-musl $cell -fexceptions %s -o %t && qemu-hexagon %t %done
// RUN: %clang --target=hexagon-unknown-linux-musl -O2 -xc++ %s -lc++abi -o %t && qemu-hexagon %t

#ifdef __cplusplus
__attribute__((noinline)) static void leave() { throw 7; }

int main() {
  try {
    leave();
  } catch (int thrown) {
    return thrown != 7;
  }
  return 1;
}
#else
#include <stdlib.h>
#include <unwind.h>

static int cleaned;
static void clean(int *value) { cleaned = *value; }

static _Unwind_Reason_Code stop(int version, _Unwind_Action action, _Unwind_Exception_Class kind,
                                struct _Unwind_Exception *thrown, struct _Unwind_Context *context,
                                void *data) {
  if (cleaned || action & _UA_END_OF_STACK)
    exit(cleaned != 7);
  return _URC_NO_REASON;
}

__attribute__((noinline)) static void guarded(void) {
  static struct _Unwind_Exception thrown;
  __attribute__((cleanup(clean))) int value = 7;
  _Unwind_ForcedUnwind(&thrown, stop, 0);
}

int main(void) {
  guarded();
  return 1;
}
#endif
