// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The vector operations that no pattern can describe, written once. Each
// selector supplies the way to make an instruction, and hands over its own
// nodes or instructions.

#ifndef LLVM_LIB_TARGET_ARM_SELECT_ARMVECTORSELECTOR_H
#define LLVM_LIB_TARGET_ARM_SELECT_ARMVECTORSELECTOR_H

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/ADT/APInt.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPURegisterBanks.h"
#include "llvm/CodeGen/ISelCommon/CPU/MachineEmitter.h"
#include "llvm/CodeGen/SelectionDAGNodes.h"
#include "llvm/CodeGenTypes/MachineValueType.h"
#include "llvm/IR/InstrTypes.h"
#include <optional>

namespace llvm {
class ARMSubtarget;
class TargetRegisterClass;
namespace isel {
class InstrBuilder;
} // namespace isel
} // namespace llvm

namespace llvm::ARM {

namespace Family {
#define GET_Families_DECL
#include "ARMGenTables.inc"

/// The member of \p Kin that gives a \p Result, or 0.
unsigned find(unsigned Kin, MVT Result);
} // namespace Family

class VectorSelector {
public:
  /// A selector's name for a register. 0 is none.
  using Ref = unsigned;

  /// A constant may have no register yet. What has neither is undefined.
  struct Operand {
    MVT VT;
    Ref Value = 0;
    /// As the register has them.
    std::optional<APInt> Bits = {};

    std::optional<int64_t> getSplat() const;
  };

  explicit VectorSelector(const ARMSubtarget &ST) : ST(ST) {}
  virtual ~VectorSelector() = default;

  // ARMVectorSelector.cpp
  Ref constant(MVT VT, const APInt &Bits);
  Ref build(MVT VT, ArrayRef<Operand> Lanes);
  /// A scalar is a word in a core register, or a float or double in its own.
  Ref extract(const Operand &Vector, unsigned Lane, MVT ScalarVT);
  Ref insert(const Operand &Vector, const Operand &Scalar, unsigned Lane);
  /// Sets every bit of the lanes for which \p Predicate holds.
  Ref compare(CmpInst::Predicate Predicate, const Operand &L, const Operand &R);
  /// Gives a comparison's lanes the width of those of \p VT.
  Ref resizeMask(Ref Mask, MVT From, MVT VT);
  /// \p Node is ISD::SHL, SRL or SRA.
  Ref shift(unsigned Node, const Operand &Vector, const Operand &Amounts);

  // ARMVectorShuffles.cpp
  Ref shuffle(const Operand &First, const Operand &Second, ArrayRef<int> Mask);

protected:
  virtual Ref emit(unsigned Opcode, ArrayRef<Ref> Inputs,
                   std::optional<int64_t> Imm = {}, unsigned Result = 0) = 0;
  virtual Ref getPart(Ref Whole, const TargetRegisterClass &WholeClass,
                      unsigned Index, const TargetRegisterClass &Class) = 0;
  virtual Ref join(const TargetRegisterClass &Class, ArrayRef<Ref> Parts,
                   ArrayRef<unsigned> Indices) = 0;

private:
  static MVT bytesOf(MVT VT) {
    return VT.is128BitVector() ? MVT::v16i8 : MVT::v8i8;
  }
  /// The vector of as many bits as \p VT, in integers of \p Bits bits.
  static MVT inLanes(MVT VT, unsigned Bits) {
    return MVT::getVectorVT(MVT::getIntegerVT(Bits), VT.getSizeInBits() / Bits);
  }

  /// Where the register has lane \p Lane of a \p VT. These take such places.
  unsigned place(unsigned Lane, MVT VT) const;
  Ref fill(MVT VT, ArrayRef<Operand> Lanes);
  Ref take(const Operand &Vector, unsigned Lane, MVT ScalarVT);
  Ref put(const Operand &Vector, const Operand &Scalar, unsigned Lane);

  Ref get(const Operand &Op);
  Ref getHalf(Ref Quadword, unsigned Half);
  /// One register that holds one to four doublewords.
  Ref joinDoublewords(ArrayRef<Ref> Parts);
  /// \p VT is a doubleword.
  Ref insertInHalf(MVT VT, Ref Half, const Operand &Scalar, unsigned Lane);
  Ref permute(ArrayRef<int> Bytes, ArrayRef<Ref> Sources);
  Ref gather(ArrayRef<int> Bytes, function_ref<Ref(unsigned)> GetDoubleword);

  const ARMSubtarget &ST;
};

/// For FastISel and GlobalISel, where a Ref is a Register.
class MachineVectorSelector final : public VectorSelector {
public:
  explicit MachineVectorSelector(isel::InstrBuilder &B);

private:
  Ref emit(unsigned Opcode, ArrayRef<Ref> Inputs, std::optional<int64_t> Imm,
           unsigned Result) override;
  Ref getPart(Ref Whole, const TargetRegisterClass &WholeClass, unsigned Index,
              const TargetRegisterClass &Class) override;
  Ref join(const TargetRegisterClass &Class, ArrayRef<Ref> Parts,
           ArrayRef<unsigned> Indices) override;

  isel::InstrBuilder &B;
};

/// Each returns the result, or nothing if the patterns are to select it.
Register selectGenericVector(const MachineInstr &MI,
                             isel::MachineEmitter &Emitter,
                             const isel::CPURegisterBanks &Banks);
SDValue selectVectorNode(SDNode &N, SelectionDAG &DAG);

} // namespace llvm::ARM

#endif
