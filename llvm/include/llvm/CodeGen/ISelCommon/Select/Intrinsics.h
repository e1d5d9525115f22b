// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Emits the instruction that a row of the intrinsic table names.

#ifndef LLVM_CODEGEN_ISELCOMMON_SELECT_INTRINSICS_H
#define LLVM_CODEGEN_ISELCOMMON_SELECT_INTRINSICS_H

#include "llvm/CodeGen/ISelCommon/IR/IntrinsicTable.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/CodeGen/SelectionDAGNodes.h"

namespace llvm::isel {

/// The bits of a constant, as a cast to an integer would give them.
std::optional<APInt> findBits(Register Reg, const MachineRegisterInfo &MRI);
std::optional<APInt> findBits(SDValue Value, bool IsLittleEndian);
/// The lane that \p Bits repeats, with its sign.
std::optional<int64_t> findSplat(const std::optional<APInt> &Bits,
                                 unsigned LaneBits);

/// For FastISel and GlobalISel. Returns the \p Count registers of the result.
SmallVector<Register, 4>
emitIntrinsic(InstrBuilder &B, const IntrinsicRow &Row, const IntrinsicUse &Use,
              unsigned Count,
              function_ref<SmallVector<Register, 2>(unsigned)> GetArgument);

/// The row for a node that is an intrinsic, if it has one.
const IntrinsicRow *findRow(const SDNode &N, const IntrinsicTable &Table);
/// What replaces each value of \p N. \p Always is the predicate that always
/// holds.
SmallVector<SDValue, 5> emitIntrinsic(SelectionDAG &DAG,
                                      const IntrinsicRow &Row, SDNode &N,
                                      int64_t Always);

/// The index of part number \p Number, of \p Bits bits, in each register of \p
/// Whole.
unsigned findPart(const TargetRegisterInfo &TRI,
                  const TargetRegisterClass &Whole, unsigned Number,
                  unsigned Bits);

} // namespace llvm::isel

#endif
