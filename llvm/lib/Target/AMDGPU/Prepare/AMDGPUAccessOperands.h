// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gathers the arguments of a marker that accesses a buffer or an image.

#ifndef LLVM_LIB_TARGET_AMDGPU_PREPARE_AMDGPUACCESSOPERANDS_H
#define LLVM_LIB_TARGET_AMDGPU_PREPARE_AMDGPUACCESSOPERANDS_H

#include "Prepare/AMDGPUPrepare.h"

namespace llvm::AMDGPU {

class AccessOperands {
public:
  AccessOperands(IRBuilderBase &B, unsigned Opcode, const Chip &C)
      : B(B), Opcode(Opcode), C(C) {}

  void add(ArrayRef<Value *> More) { append_range(Args, More); }
  void addNumber(unsigned Number) { add(B.getInt32(Number)); }
  /// The words of a tuple follow their number.
  void addTuple(ArrayRef<Value *> Words) {
    addNumber(Words.size());
    add(Words);
  }
  /// These are marked inreg, for the pass that makes lanes take turns.
  void addScalars(Value *V);
  /// Adds the bits of an intrinsic's policy that the chip has.
  void addPolicy(const Value *Given);
  /// Performs the access, and returns the \p Count words of its result.
  SmallVector<Value *, 8> finish(unsigned Count);

private:
  IRBuilderBase &B;
  const unsigned Opcode;
  const Chip &C;
  SmallVector<Value *, 24> Args;
  SmallVector<unsigned, 12> Scalars;
  bool IsVolatile = false;
};

/// The bit of an intrinsic's policy that makes it volatile.
constexpr uint32_t VolatileAccess = 1U << 31;

/// The instruction that has this mnemonic on the first chips that have it, or
/// 0. Dots count as underscores.
unsigned findByName(const Twine &Name);

/// The texel of a result, which may be a structure with a word for faults.
inline Type *getTexelType(Type *Ty) {
  return Ty->isStructTy() ? Ty->getStructElementType(0) : Ty;
}
/// Makes such a result of its words.
Value *buildTexel(IRBuilderBase &B, ArrayRef<Value *> Words, Type *Ty);

} // namespace llvm::AMDGPU

#endif
