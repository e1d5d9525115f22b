// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// How MVE's registers hold a vector, and what they can do with it. The
// lowering and the costs both ask here.

#ifndef LLVM_LIB_TARGET_ARM_MVE_ARMVECTORUNIT_H
#define LLVM_LIB_TARGET_ARM_MVE_ARMVECTORUNIT_H

#include "llvm/CodeGenTypes/MachineValueType.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/Alignment.h"

namespace llvm {
class ARMSubtarget;
} // namespace llvm

namespace llvm::ARM {

/// A vector fills one register or several, in the order of its lanes. If it is
/// too short for that, each lane lies at the bottom of a wider one. A mask has
/// a predicate for each register of the lanes that it governs.
struct Packing {
  /// Nothing for a type that is left to be taken apart.
  static std::optional<Packing> of(Type *Ty);

  unsigned countRegisters() const { return Lanes * Width / 128; }
  bool isMask() const { return Bits == 1; }
  bool isFull() const { return Bits == Width; }
  /// Whether one instruction for each register reaches it in memory.
  bool isAccessible(Align Alignment) const {
    return !isMask() && (isFull() || 8 * Alignment.value() >= Bits);
  }

  unsigned Lanes;
  /// The bits of a lane, and of its place in a register.
  unsigned Bits, Width;
};

/// The member of a family for lanes of \p Width bits, or 0.
unsigned findMember(unsigned Kin, unsigned Width, bool IsFloat = false);

/// What a lane has above its own bits.
enum class Filling : uint8_t { Any, Zeros, Signs };

/// An operation that is one instruction for each register.
struct Lanewise {
  /// \p ID counts if \p Opcode is that of a call.
  static std::optional<Lanewise> find(unsigned Opcode, Intrinsic::ID ID,
                                      Type *Ty, const ARMSubtarget &ST);

  unsigned Opcode;
  Filling Needs;
  /// Whether denormal singles may change its result.
  bool Flushes;
};

/// Whether it has a formula for division by a constant.
bool canDivide(Type *Ty);
/// Whether llvm.masked.load and its kin take such a vector.
bool canMask(Type *Ty, Align Alignment);
bool canGather(Type *Ty, Align Alignment);

/// An instruction that can stand for another, given what it says.
enum class Relation : uint8_t {
  /// The last source repeats a scalar, or either of the last two does.
  WithScalar,
  WithEitherScalar,
  /// The base moves on after the access.
  Stepping,
  /// A comparison starts a VPT block.
  OpeningBlock,
  /// A total has nothing to add to.
  FromZero
};
struct Relative {
  unsigned From;
  uint8_t How;
  unsigned To;
  uint8_t LaneBits;
};
const Relative *findRelative(unsigned Opcode, Relation How);

} // namespace llvm::ARM

#endif
