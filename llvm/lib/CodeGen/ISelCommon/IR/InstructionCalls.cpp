// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes the calls that stand for instructions, and the rows that select them.

#include "llvm/CodeGen/ISelCommon/IR/InstructionCalls.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::isel;

static constexpr StringLiteral Prefix = "llvm.isel.";

/// How many values of \p Bits bits an operand takes.
static unsigned countMembers(const MCOperandInfo &Operand, unsigned Bits,
                             const TargetSubtargetInfo &ST) {
  if (Operand.RegClass < 0 || Bits < 64)
    return 1;
  const TargetRegisterInfo &TRI = *ST.getRegisterInfo();
  return TRI.getRegSizeInBits(*TRI.getRegClass(Operand.RegClass)) / Bits;
}

CallInst *isel::callInstruction(IRBuilderBase &B, const TargetSubtargetInfo &ST,
                                unsigned Opcode, Type *Result,
                                ArrayRef<Value *> Operands) {
  const MCInstrDesc &Desc = ST.getInstrInfo()->get(Opcode);
  SmallVector<unsigned, 2> Numbers = {0, 1};
  unsigned Count = 0;
  for (unsigned Index = 0; Index < Operands.size(); ++Count) {
    const MCOperandInfo &Info = Desc.operands()[Desc.getNumDefs() + Count];
    if (Info.RegClass < 0)
      Numbers.push_back(FirstOperand + Index);
    Index += countMembers(
        Info, Operands[Index]->getType()->getPrimitiveSizeInBits(), ST);
  }
  SmallVector<Value *, 8> Args = {B.getInt32(Opcode), B.getInt32(Count)};
  append_range(Args, Operands);

  std::string Name = (Prefix + ST.getInstrInfo()->getName(Opcode) + ".").str();
  for (const Value *Operand : Operands)
    Name += Operand->getType()->isVectorTy()    ? 'v'
            : Operand->getType()->isPointerTy() ? 'p'
                                                : 's';
  Module &M = *B.GetInsertBlock()->getModule();
  Function *Callee = M.getFunction(Name);
  if (!Callee) {
    Callee = Function::Create(
        FunctionType::get(
            Result, map_to_vector(Args, std::mem_fn(&Value::getType)), false),
        Function::ExternalLinkage, Name, M);
    for (unsigned Index : Numbers)
      Callee->addParamAttr(Index, Attribute::ImmArg);
    Callee->setDoesNotThrow();
    Callee->setWillReturn();
    if (!Desc.mayStore() && !Desc.hasUnmodeledSideEffects())
      Desc.mayLoad() ? Callee->setOnlyReadsMemory()
                     : Callee->setDoesNotAccessMemory();
  }
  return B.CreateCall(Callee, Args);
}

unsigned isel::getCalledOpcode(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->isIntrinsic() && !Callee->getIntrinsicID() &&
                 Callee->getName().starts_with(Prefix)
             ? cast<ConstantInt>(Call->getArgOperand(0))->getZExtValue()
             : 0;
}

IntrinsicRow isel::makeRowForCall(const IntrinsicUse &Use,
                                  const TargetSubtargetInfo &ST) {
  IntrinsicRow Row = {};
  Row.Opcode = Use.getConstant(0).value_or(0);
  const MCInstrDesc &Desc = ST.getInstrInfo()->get(Row.Opcode);
  uint8_t Index = FirstOperand;
  for (auto [Info, Source] :
       zip(Desc.operands().slice(Desc.getNumDefs(),
                                 Use.getConstant(1).value_or(0)),
           Row.Sources)) {
    MVT VT = Info.RegClass < 0 ? MVT() : Use.getType(Index);
    uint8_t Count =
        VT.isVector() ? countMembers(Info, VT.getSizeInBits(), ST) : 1;
    Source = {Info.RegClass < 0 ? OperandSource::Immediate
                                : OperandSource::Registers,
              Index,
              Count,
              INT32_MIN,
              INT32_MAX,
              1,
              0};
    Index += Count;
  }
  return Row;
}

unsigned InstructionDisguises::getIntrinsicID(const Function *F) const {
  return F->getName().starts_with(Prefix) ? IDs[!F->doesNotAccessMemory()] : 0;
}
