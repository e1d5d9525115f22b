// Big-endian programs without a C library.

// DEFINE: %{build} = %clang --target=armeb-linux-gnueabihf -nostdlib -static -fuse-ld=lld %s -o %t
// RUN: %each-cell %{build} $cell && qemu-armeb %t %done
// RUN: %each-cell %{build} $cell -mthumb -mfloat-abi=softfp && qemu-armeb %t %done

static volatile union { long long whole; double real; unsigned char byte[8]; } value;

__attribute__((noinline)) long long add(int a, long long b, long long c) { return a + b + c; }
__attribute__((noinline)) double scale(int a, double b, double c) { return a * b + c; }

static int check(void) {
  value.whole = 0x01020304fffffffe;
  value.whole = add(1, value.whole, 1);
  if (value.byte[0] != 1 || value.byte[3] != 5 || value.byte[7] != 0)
    return 1;
  value.real = scale(value.byte[1], 1.25, -0.5);
  return value.byte[0] != 0x40 || value.whole != 0x4000000000000000;
}

void _start(void) {
  register int status __asm__("r0") = check();
  __asm__ volatile("mov r7, #1\n svc #0" : : "r"(status));
}
