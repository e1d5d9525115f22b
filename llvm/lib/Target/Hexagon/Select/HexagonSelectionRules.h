// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The choices that all three selectors make alike: constants, address modes and
// comparisons.

#ifndef LLVM_LIB_TARGET_HEXAGON_SELECT_HEXAGONSELECTIONRULES_H
#define LLVM_LIB_TARGET_HEXAGON_SELECT_HEXAGONSELECTIONRULES_H

#include "MCTargetDesc/HexagonForms.h"
#include "llvm/CodeGenTypes/MachineValueType.h"
#include "llvm/IR/InstrTypes.h"

namespace llvm::Hexagon {

inline bool isPredicateType(MVT VT) { return VT.getScalarType() == MVT::i1; }

/// The opcode and the immediate that put \p Bits in a register of type \p VT.
std::pair<unsigned, int64_t> getConstantMove(MVT VT, uint64_t Bits);

/// One access in each address mode.
struct AccessForms {
  /// Base + constant; base + (index << shift); base, which then steps.
  unsigned Offset, Index, Step;
  /// Symbol; symbol + (index << shift).
  unsigned Absolute, Table;
  /// A store of a constant at base + constant, if there is one.
  unsigned Constant;
};
constexpr unsigned MostShift = 3;
const AccessForms &getLoadForms(unsigned Bytes, bool Signed = false);
const AccessForms &getStoreForms(unsigned Bytes);
/// Whether operand i of \p Opcode holds \p Value without an extender.
bool fitsOffset(unsigned Opcode, int64_t Value);

struct Comparison {
  unsigned Opcode;
  bool SwapsOperands = false;
  /// The predicate that it writes is the complement of the answer.
  bool Negated = false;
  /// What takes the place of the right operand, if anything.
  std::optional<int32_t> Imm = {};
  /// Another comparison of the same operands, whose result is or'ed in.
  unsigned Second = 0;
};
Comparison getComparison(CmpInst::Predicate Predicate, MVT VT,
                         std::optional<int64_t> Right);

} // namespace llvm::Hexagon

#endif
