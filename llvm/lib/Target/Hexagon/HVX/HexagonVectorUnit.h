// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What HVX can do with plain vectors. The passes that lower them and the cost
// model both ask this.

#ifndef LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORUNIT_H
#define LLVM_LIB_TARGET_HEXAGON_HVX_HEXAGONVECTORUNIT_H

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/FMF.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/IntrinsicsHexagon.h"

/// An intrinsic by its name for vectors of 64 bytes.
#define HVX(Name) Intrinsic::hexagon_V6_##Name

namespace llvm {
class HexagonSubtarget;
class Instruction;
} // namespace llvm

namespace llvm::Hexagon {

inline unsigned countLanes(const Type *Ty) {
  return cast<FixedVectorType>(Ty)->getNumElements();
}
inline bool isMask(const Type *Ty) { return Ty->isIntOrIntVectorTy(1); }

/// The ISD node that an operation, or an intrinsic, is. Zero if it is none of
/// those that HVX could have.
unsigned getNode(const Instruction &I);
unsigned getNodeOfOpcode(unsigned Opcode);
unsigned getNodeOfIntrinsic(Intrinsic::ID ID);

class VectorUnit {
public:
  explicit VectorUnit(const HexagonSubtarget &ST);

  /// The form of \p ID for this length of vector.
  Intrinsic::ID getOwn(Intrinsic::ID ID) const {
    static_assert(HVX(vand_128B) == HVX(vand) + 1);
    return ID + (Bytes == 128);
  }
  bool has(Intrinsic::ID ID) const;

  /// Whether HVX holds vectors of type \p Ty. They have lanes of up to a word,
  /// and fill half a register, or would fill a whole one as words.
  bool isWide(const Type *Ty) const;
  /// For a mask, those of the widest lanes that would fit one register.
  unsigned getLaneBytes(const Type *Ty) const;
  unsigned countRegisters(const Type *Ty) const {
    return divideCeil(countLanes(Ty) * getLaneBytes(Ty), Bytes);
  }

  /// An operation lane by lane, and what makes floats of a result in qfloat.
  struct Steps {
    explicit operator bool() const { return First; }
    Intrinsic::ID First = 0, Then = 0;
  };
  Steps find(unsigned Node, const Type *Ty, FastMathFlags Flags) const;
  /// About how many instructions each register takes. Zero if it goes lane by
  /// lane.
  unsigned countSteps(unsigned Node, const Type *Ty, FastMathFlags Flags) const;

  /// Of one register, or zero without HVX.
  const unsigned Bytes;

private:
  Steps findForFloats(unsigned Node, bool IsHalf, FastMathFlags Flags) const;

  const HexagonSubtarget &ST;
};

} // namespace llvm::Hexagon

#endif
