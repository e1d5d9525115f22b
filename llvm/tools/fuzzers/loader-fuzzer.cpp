// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives libFuzzer's input to the simulator's loader, as a code object with a
// kernel named "test".

#include "amdgpu-sim/CodeObject.h"
#include "amdgpu-sim/Failure.h"
#include <csetjmp>

using namespace llvm;

static std::jmp_buf Refused;

void sim::fail(const Twine &Message) {
  (void)Message.str();
  std::longjmp(Refused, 1);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  auto File = MemoryBuffer::getMemBufferCopy(toStringRef(ArrayRef(Data, Size)));
  auto Memory = std::make_unique<sim::GlobalMemory>();
  if (!setjmp(Refused))
    sim::loadCodeObject(*File, *Memory);
  return 0;
}
