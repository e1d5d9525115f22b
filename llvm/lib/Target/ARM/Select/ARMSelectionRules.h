// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The choices that all three selectors make alike: how to make a constant or an
// address, which instruction reaches memory, and which flags a comparison
// tests.

#ifndef LLVM_LIB_TARGET_ARM_SELECT_ARMSELECTIONRULES_H
#define LLVM_LIB_TARGET_ARM_SELECT_ARMSELECTIONRULES_H

#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/CodeGenTypes/MachineValueType.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Alignment.h"

namespace llvm {

class ARMSubtarget;
class GlobalValue;
class MachineFunction;

namespace ARM {

/// An instruction whose last input is an immediate.
struct ImmForm {
  unsigned Opcode;
  int64_t Imm;
};

/// vmov's eight bits: a sign, an exponent from -3 to 4, and four of fraction.
std::optional<int64_t> encodeFloatImm(uint64_t Bits, unsigned Width);
ImmForm getConstantMove(MVT VT, uint64_t Bits, const ARMSubtarget &ST);
/// The instruction that compares with \p Value, if it fits one.
std::optional<ImmForm> getImmCompare(int32_t Value);

/// How \p MF reaches \p Global, which is null for a block or a constant of its
/// own.
isel::SymbolAccess getSymbolAccess(const GlobalValue *Global,
                                   const MachineFunction &MF);

/// ARMv8's vsel, if one suits: it gives its first source where \p Code holds,
/// or its second if it is swapped.
struct Choice {
  unsigned Opcode;
  bool IsSwapped;
};
std::optional<Choice> getFloatChoice(MVT VT, unsigned Code,
                                     const ARMSubtarget &ST);

/// The load or store that acquires or releases.
unsigned getOrderedAccess(unsigned Bytes, bool IsLoad);

/// Thumb-1's comparison of a register with another or with a byte, and the
/// condition that is asked of it. With IsTest in the code, the registers are
/// anded.
struct LowTest {
  static constexpr unsigned IsTest = 16;

  unsigned Code;
  std::optional<uint8_t> Byte = {};
  /// What has to be added to the register first.
  int Addend = 0;
};
LowTest getLowTest(CmpInst::Predicate Predicate, std::optional<int32_t> Known);

inline unsigned getConditionalMove(MVT VT) {
  return VT.is128BitVector()        ? VMOVCCQ
         : VT.getSizeInBits() == 64 ? VMOVCCD
         : VT == MVT::f32           ? VMOVCCS
                                    : MOVCCr;
}

/// The forms of one kind of load or store. VFP has only the first.
struct AccessForms {
  unsigned Offset, Index = 0, PreIndexed = 0, PostIndexed = 0;
  AddrMode Mode = AddrMode::VFP;
};

const AccessForms &getLoadForms(MVT MemoryVT, bool SignExtend = false);
const AccessForms &getStoreForms(MVT MemoryVT);
const AccessForms &getLowForms(MVT MemoryVT, bool IsLoad);
const AccessForms &getVectorForms(MVT VT, bool IsLoad, Align Alignment);
/// The same with MVE.
const AccessForms &getBeatForms(bool IsLoad, Align Alignment);

/// The codes of which one holds after comparing, if \p Predicate does. None for
/// a predicate that is always false.
SmallVector<uint8_t, 2> getConditionCodes(CmpInst::Predicate Predicate);

/// Subtracting two doublewords leaves Z telling only of their upper words, so
/// predicates that read Z and more need their operands swapped.
inline bool needsSwapForPairs(CmpInst::Predicate Predicate) {
  return is_contained({CmpInst::ICMP_UGT, CmpInst::ICMP_ULE, CmpInst::ICMP_SGT,
                       CmpInst::ICMP_SLE},
                      Predicate);
}

} // namespace ARM
} // namespace llvm

#endif
