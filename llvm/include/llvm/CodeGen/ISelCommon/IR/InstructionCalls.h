// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Calls in IR that stand for one machine instruction each:
//
//     call <4 x i32> @llvm.isel.qVADDv8f16.vvv(i32 OPCODE, i32 3, <4 x i32>
//     ...)
//
// A pass makes them where only IR tells the types apart, or where one lowering
// is to serve all three selectors. Each selector takes one as it takes a row of
// the intrinsic table.

#ifndef LLVM_CODEGEN_ISELCOMMON_IR_INSTRUCTIONCALLS_H
#define LLVM_CODEGEN_ISELCOMMON_IR_INSTRUCTIONCALLS_H

#include "llvm/CodeGen/ISelCommon/IR/IntrinsicTable.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Target/TargetIntrinsicInfo.h"

namespace llvm::isel {

/// The opcode and the number of the instruction's operands come before them.
constexpr unsigned FirstOperand = 2;

/// \p Operands have legal types, and leave out the results and perhaps the
/// predicate. A tuple of registers is given, or returned, member by member.
CallInst *callInstruction(IRBuilderBase &B, const TargetSubtargetInfo &ST,
                          unsigned Opcode, Type *Result,
                          ArrayRef<Value *> Operands);

/// The instruction that \p V calls, or 0.
unsigned getCalledOpcode(const Value *V);

IntrinsicRow makeRowForCall(const IntrinsicUse &Use,
                            const TargetSubtargetInfo &ST);

/// LLVM's list of intrinsics is closed, so upstream's selectors are told that
/// each call is to one of two that the target refuses. The first has no
/// effects, and the second has any.
class InstructionDisguises final : public TargetIntrinsicInfo {
public:
  explicit InstructionDisguises(ArrayRef<Intrinsic::ID> IDs) : IDs(IDs) {}

  unsigned getIntrinsicID(const Function *F) const override;

  // The target has no numbers of its own.
  std::string getName(unsigned, Type **, unsigned) const override { return {}; }
  unsigned lookupName(const char *, unsigned) const override { return 0; }
  bool isOverloaded(unsigned) const override { return false; }
  Function *getDeclaration(Module *, unsigned, Type **,
                           unsigned) const override {
    return nullptr;
  }

private:
  ArrayRef<Intrinsic::ID> IDs;
};

} // namespace llvm::isel

#endif
