// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The heap of the quick build's compilers.

#ifndef LLVM_TOOLS_HEAP_H
#define LLVM_TOOLS_HEAP_H

#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace trellis {

/// Faults on small pages would take an eighth of the time at -O0. This extends
/// glibc's heap at once and asks for huge pages there, which cost nothing until
/// they are touched. Where it is refused, the heap grows as usual.
inline void useHugePages() {
  constexpr int Reserve = 256 << 20, UsualPad = 128 << 10;
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 * Reserve);
  mallopt(M_TOP_PAD, Reserve);
  char *Start = static_cast<char *>(sbrk(0));
  void *volatile TooLargeToFit = std::malloc(size_t(8) * UsualPad);
  std::free(TooLargeToFit);
  mallopt(M_TOP_PAD, UsualPad);
  madvise(Start, static_cast<char *>(sbrk(0)) - Start, MADV_HUGEPAGE);
}

} // namespace trellis

#endif
