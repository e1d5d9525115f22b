// gdb, on qemu's stub, shows the calls and the variables.

// DEFINE: %{debug} = case "$cell" in -O2*) continue;; esac; \
// DEFINE:   %clang --target=arm-linux-gnueabihf -g -static -fuse-ld=lld $cell $more %s -o %t \
// DEFINE:   && %python %S/Inputs/debug.py %t 'break stop' continue backtrace up 'info locals' up 'info locals' \
// DEFINE:   | FileCheck %s
// RUN: more=-marm; %each-cell %{debug} %done
// RUN: more='-mthumb -mfpu=neon -fomit-frame-pointer'; %each-cell %{debug} %done

struct point { short x, y; };

void stop(void) {}

// CHECK:      #0 stop () at {{.*}}debugger.c:[[@LINE-2]]
// CHECK-NEXT: #1 {{.*}} inner (wide=4294967298, real=2.5, where=..., stacked=9) at {{.*}}debugger.c:[[@LINE+11]]
// CHECK-NEXT: #2 {{.*}} outer (size=3) at {{.*}}debugger.c:[[@LINE+20]]
// CHECK-NEXT: #3 {{.*}} main () at
// CHECK:      sum = 12
// CHECK-NEXT: copy = {x = -1, y = 4}
// CHECK:      half = 1.5
// CHECK:      {{^}}room = {7, 8, 9}
// CHECK:      {{^}}varying = {4, 5, 6}
int inner(long long wide, double real, struct point where, int stacked) {
  int sum = where.x + where.y + stacked;
  struct point copy = where;
  stop();
  return sum + copy.x + wide + real;
}

int outer(int size) {
  float half = size / 2.0f;
  int room[3] = {7, 8, 9};
  int varying[size];
  varying[0] = 4, varying[1] = 5, varying[2] = 6;
  room[2] = *(int *)__builtin_alloca(size + 1) = 9;
  return inner(0x100000002, half + 1, (struct point){-1, 4}, room[2]);
}

int main(void) { return outer(3); }
