// Other spellings make upstream's code, however the file was saved.

// RUN: llvm-mc -triple=hexagon -mcpu=hexagonv67 -filetype=obj %s -o %t.o
// RUN: llvm-objcopy -O binary -j .text %t.o %t.expected
// DEFINE: %{same} = -o %t.o && llvm-objcopy -O binary -j .text %t.o %t.bin && cmp %t.bin %t.expected
// RUN: %mc -triple=hexagon -mcpu=hexagonv67 -filetype=obj %s %{same}
// RUN: sed 's/ /\t/g; s/$/\r/' %s | tr a-z A-Z > "%t é.s"
// RUN: %mc -arch=hexagon -mcpu=hexagonv67 -filetype=obj "%t é.s" %{same}
// RUN: %clang --target=hexagon-unknown-elf -mv67 -g -c %s %{same}
// RUN: %mc -triple=hexagon -mcpu=hexagonv67 %s | %mc -triple=hexagon -mcpu=hexagonv67 -filetype=obj %{same}

start: r0 = not(r1)
r0 = neg(sp)
r0 = zxtb(lr)
r1:0 = r3:2
r1:0 = #-5
if (!p0) r0 = r1
if (p0) r1:0 = r3:2
p0 = p1
p0 = cmp.lt(r0, r1)
p0 = cmp.ltu(r0, r1)
r0 = mpyi(r1, #3)
r0 = memub(fp)
memw(r0) = r1
p3:0 = r0
allocframe(r29, #16):raw
r31:30 = dealloc_return(r30):raw
if (p0) jump start
{
  r0 = #(2 * 3 - 0x10)
}
{ memw(r8) = r1
  r2 = memw(r9) }:mem_noshuf
{ r9 = #1; r10 = #2; r11 = #3 }:endloop0:endloop1
.word 1
