// With -fropi and -frwpi, code and data both work from copies, wherever those are.

// RUN: for cpu in cortex-m0 cortex-m4 arm926ej-s; do %each-cell \
// RUN:   %clang --target=arm-none-eabi -mcpu=$cpu $cell -fropi -frwpi -fno-builtin -nostdlib %s -o %t \
// RUN:   -T %S/Inputs/static-base.ld && qemu-arm -cpu max %t %done; done

int counter = 5;
static int zeroes[100];
static const short primes[] = {2, 3, 5, 7};

static int twice(int n) { return 2 * n; }

static int work(int n) {
  int (*volatile function)(int) = twice;
  switch (n) {
  case 0: return ++counter;
  case 1: return zeroes[counter] += 9;
  case 2: return primes[counter - 3];
  case 3: return function(zeroes[6]);
  case 4: return "text"[counter - 5];
  }
  return 0;
}

static int moved(void) {
  volatile int total = 0;
  for (volatile int n = 0; n < 5; ++n)
    total += work(n);
  return total != 6 + 9 + 7 + 18 + 'e';
}

// The linker's script has room for the copies. The originals are wiped, but for this function.
__attribute__((section(".start"))) void _start(void) {
  extern const char code[], code_end[], code_copy[];
  volatile char *from, *to;
  __asm__ volatile("ldr %0, =data\n mov r9, %0" : "=l"(from));
  __asm__ volatile("ldr %0, =data_copy" : "=l"(to));
  for (int i = 0; i < 1024; ++i)
    to[i] = from[i], from[i] = 0xff;
  __asm__ volatile("mov r9, %0" ::"l"(to) : "memory");
  from = (char *)code, to = (char *)code_copy;
  for (int i = 0; i < code_end - code; ++i)
    to[i] = from[i], from[i] = 0xff;
  register int status __asm__("r0") = ((int (*)(void))((char *)moved + (to - from)))();
  __asm__ volatile("movs r7, #1\n svc #0\n .ltorg" ::"r"(status));
}
