// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Decodes each instruction once, when it is first reached.

#ifndef LLVM_TOOLS_AMDGPU_SIM_DECODER_H
#define LLVM_TOOLS_AMDGPU_SIM_DECODER_H

#include "Wave.h"
#include "llvm/Support/Allocator.h"
#include <memory>

namespace sim {

class Decoder {
public:
  Decoder(const CodeObject &Code, const Kernel &K);
  ~Decoder();

  /// The instruction at the wave's program counter.
  const Instruction &fetch(Wave &W) {
    uint64_t Slot = (W.Pc - Code.CodeBegin) / 4;
    if (Slot >= Decoded.size() || W.Pc % 4)
      W.fault("jump to " + hex(W.Pc) + ", which is not code");
    if (!Decoded[Slot])
      Decoded[Slot] = decode(W);
    return *Decoded[Slot];
  }

  /// Faults if an operand is a register that the kernel does not have.
  void checkRegisters(const Wave &W, const Instruction &I);

private:
  struct Disassembler;

  const Instruction *decode(Wave &W);

  const CodeObject &Code;
  const Kernel &K;
  std::unique_ptr<Disassembler> Upstream;
  llvm::BumpPtrAllocator Allocator;
  std::vector<const Instruction *> Decoded;
  /// The ordinary SGPRs seen so far, and those that the named ones take.
  unsigned OrdinarySgprs = 0, NamedSgprs;
};

} // namespace sim

#endif
