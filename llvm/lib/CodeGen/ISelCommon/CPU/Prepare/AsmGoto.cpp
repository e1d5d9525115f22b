// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Turns `asm goto` into assembly that does not jump out. Each label becomes a
// local one that sets a result, so no selector needs edges from inside a block.

#include "InlineAsm.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace isel;

/// Number 0 is the end of the assembly.
static std::string getLabel(unsigned Number) {
  return "${:private}goto${:uid}_" + utostr(Number);
}

/// Makes room for operand number \p Added, and names the labels, which start at
/// \p FirstLabel.
static std::string renumber(StringRef Text, unsigned Added,
                            unsigned FirstLabel) {
  std::string Result;
  for (size_t At = Text.find('$'); At != StringRef::npos; At = Text.find('$')) {
    Result += Text.take_front(At);
    StringRef Start = Text.drop_front(At);
    Text = Start.drop_front();
    bool IsBraced = Text.consume_front("{");
    unsigned Number = 0;
    if (Text.consumeInteger(10, Number)) {
      Result += Start.take_front(2);
      Text = Start.substr(2);
    } else if (Number >= FirstLabel) {
      Result += getLabel(Number - FirstLabel + 1);
      Text = IsBraced ? Text.split('}').second : Text;
    } else {
      Result += (IsBraced ? "${" : "$") + utostr(Number + (Number >= Added));
    }
  }
  return Result + Text.str();
}

CallBase &isel::lowerAsmGoto(CallBrInst &Jump, const CPUTargetLowering &TLI) {
  const auto &Asm = *cast<InlineAsm>(Jump.getCalledOperand());
  SmallVector<StringRef, 8> Codes;
  SplitString(Asm.getConstraintString(), Codes, ",");
  auto CountUntil = [&](auto Predicate) {
    return unsigned(find_if(Codes, Predicate) - Codes.begin());
  };
  unsigned Outputs = CountUntil([](StringRef Code) { return Code[0] != '='; });
  std::string Text =
      renumber(Asm.getAsmString(), Outputs,
               CountUntil([](StringRef Code) { return Code[0] == '!'; }));
  erase_if(Codes, [](StringRef Code) { return Code[0] == '!'; });
  Codes.insert(Codes.begin() + Outputs, "=r");
  for (unsigned Number = 0; Number != Jump.getNumSuccessors(); ++Number)
    Text += (Number ? "\n" + getLabel(Number) + ":\n\t" : "\n\t") +
            formatv(TLI.getAsmChoice().data(), "$" + utostr(Outputs), Number,
                    getLabel(0))
                .str();
  Text += "\n" + getLabel(0) + ":";

  IRBuilder<> B(&Jump);
  Type *Old = Jump.getType();
  SmallVector<Type *, 4> Results(
      Old->isStructTy() ? Old->subtypes()
                        : ArrayRef(Old).drop_front(Old->isVoidTy()));
  Results.push_back(B.getInt32Ty());
  Type *New =
      Old->isVoidTy() ? Results[0] : StructType::get(B.getContext(), Results);
  auto *Ty = FunctionType::get(New, Jump.getFunctionType()->params(), false);
  CallInst *Call =
      B.CreateCall(InlineAsm::get(Ty, Text, join(Codes, ","),
                                  /*hasSideEffects=*/true, Asm.isAlignStack()),
                   SmallVector<Value *>(Jump.args()));
  Call->setAttributes(Jump.getAttributes().removeAttributesAtIndex(
      B.getContext(), AttributeList::ReturnIndex));
  Call->setMetadata("srcloc", Jump.getMetadata("srcloc"));

  if (!Old->isVoidTy()) {
    Value *Result = PoisonValue::get(Old);
    for (unsigned Index = 0; Index + 1 != Results.size(); ++Index) {
      Value *Member = B.CreateExtractValue(Call, Index);
      Result = Old->isStructTy() ? B.CreateInsertValue(Result, Member, Index)
                                 : Member;
    }
    Jump.replaceAllUsesWith(Result);
  }
  SwitchInst *Choice = B.CreateSwitch(
      Old->isVoidTy() ? Call : B.CreateExtractValue(Call, Results.size() - 1),
      Jump.getDefaultDest());
  for (auto [Index, Target] : enumerate(Jump.getIndirectDests()))
    Choice->addCase(B.getInt32(Index + 1), Target);
  Jump.eraseFromParent();
  return *Call;
}
