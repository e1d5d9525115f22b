// An interrupt leaves the floating-point unit as it found it, whether the handler computes or
// calls. The program has the machine to itself.
// DEFINE: %{run} = %clang --target=armv7a-none-eabihf -nostdlib -fuse-ld=lld -Wl,--image-base=0x40200000 -w \
// DEFINE:   $cell $more %s -o %t && timeout 20 qemu-system-arm -M virt -cpu cortex-a15 -nographic \
// DEFINE:   -monitor none -serial none -nic none -semihosting -kernel %t
// RUN: more='-marm -mfpu=neon'; %each-cell %{run} %done
// RUN: more='-mthumb -mfpu=vfpv3-d16 -DCALLS'; %each-cell %{run} %done

volatile double level = 3;

__attribute__((noinline)) void work(void) {
  asm volatile("vmov.f64 d7, #9.0" : : : "d7");
#ifdef __ARM_NEON
  asm volatile("vmov.f64 d31, #9.0" : : : "d31");
#endif
  level = level / 7 < 0 ? 0 : 1;
}

__attribute__((interrupt("SWI"))) void handler(void) {
#ifdef CALLS
  work();
#else
  asm volatile("vmov.f64 d7, #9.0; vmov.f64 d31, #9.0" : : : "d7", "d31");
  level = level / 7 < 0 ? 0 : 1;
#endif
}

#ifdef __ARM_NEON
#define LAST "d31"
#else
#define LAST "d15"
#endif

// Returns by semihosting, with the reason for a normal end only if all is well.
asm(".arm; .p2align 5\n"
    "vectors: b .; b .; ldr pc, =handler\n"
    ".global _start; _start:\n"
    "  mov r0, #0xf00000; mcr p15, 0, r0, c1, c0, 2; isb\n"
    "  mov r0, #0x40000000; vmsr fpexc, r0\n"
    "  ldr r0, =vectors; mcr p15, 0, r0, c12, c0, 0\n"
    "  ldr sp, =0x40400004; cps #0x1f\n"
    "  vmov.f64 d0, #1.0; vmov.f64 d1, d0; vmov.f64 d7, d0; vmov.f64 " LAST ", d0\n"
    "  mov r0, #0x80000000; vmsr fpscr, r0\n"
    "  svc 0\n"
    "  vmrs r0, fpscr; eor r0, r0, #0x80000000\n"
    "  ldr r1, =level; vldr d2, [r1]; ldr r4, =0x3ff00000\n"
    "  .irp each, d0, d1, d2, d7, " LAST "\n"
    "  vmov r2, r3, \\each; eor r3, r3, r4; orr r0, r0, r2; orr r0, r0, r3\n"
    "  .endr\n"
    "  cmp r0, #0; ldreq r1, =0x20026; movne r1, #0; mov r0, #0x18; svc 0x123456\n"
    ".ltorg");
