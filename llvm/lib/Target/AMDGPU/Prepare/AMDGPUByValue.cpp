// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A byval argument is a block among the arguments on the stack. The caller's
// side is done here, where a copy can be a loop.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace AMDGPU;

static ArgumentBlock describe(Type *Ty, MaybeAlign Given,
                              const DataLayout &DL) {
  return {DL.getTypeAllocSize(Ty), DL.getValueOrABITypeAlignment(Given, Ty)};
}

/// From here on, the callee reads and writes memory that its caller can name.
template <typename FunctionOrCall>
static void mark(FunctionOrCall &Owner, unsigned Index, ArgumentBlock Block) {
  Owner.removeFnAttr(Attribute::Memory);
  Owner.removeFnAttr(Attribute::Speculatable);
  Owner.removeParamAttr(Index, Attribute::ByVal);
  Owner.removeParamAttr(Index, Attribute::Alignment);
  Owner.addParamAttr(
      Index,
      Attribute::get(
          Owner.getContext(), BlockAttribute,
          (Twine(Block.Bytes) + "," + Twine(Block.Alignment.value())).str()));
}

/// Leaves \p B after the copy, which may have split its block.
static void copyBlock(IRBuilderBase &B, Value *To, Value *From,
                      ArgumentBlock Block, const TargetMachine &TM) {
  Instruction *Next = &*B.GetInsertPoint();
  Align Known = std::min(Block.Alignment, StackAlignment);
  auto *Move = cast<MemCpyInst>(
      B.CreateMemCpy(To, Known, From, Known, B.getInt32(Block.Bytes)));
  expandMemCpyAsLoop(Move, TM.getTargetTransformInfo(*Next->getFunction()));
  Move->eraseFromParent();
  B.SetInsertPoint(Next);
}

void AMDGPU::markBlocks(CallInst &Call) {
  for (unsigned Index = 0; Index != Call.arg_size(); ++Index)
    if (Type *Ty = Call.getParamByValType(Index))
      mark(Call, Index,
           describe(Ty, Call.getParamAlign(Index), Call.getDataLayout()));
}

void AMDGPU::markBlocks(Function &F, const TargetMachine &TM) {
  for (Argument &Arg : F.args()) {
    Type *Ty = F.getParamByValType(Arg.getArgNo());
    if (!Ty)
      continue;
    ArgumentBlock Block = describe(Ty, Arg.getParamAlign(), F.getDataLayout());
    mark(F, Arg.getArgNo(), Block);
    if (Block.Alignment <= StackAlignment || Arg.use_empty())
      continue;
    // Only the block's distance from the stack pointer is aligned.
    auto *Aligned = new AllocaInst(Ty, PrivateSpace, nullptr, Block.Alignment,
                                   "", F.front().begin());
    IRBuilder<> B(&*F.front().getFirstNonPHIOrDbgOrAlloca());
    Arg.replaceAllUsesWith(B.CreateAddrSpaceCast(Aligned, Arg.getType()));
    copyBlock(B, Aligned, &Arg, Block, TM);
  }
}

bool AMDGPU::hasBlocks(const CallInst &Call) {
  return any_of(Call.getAttributes(), [](AttributeSet Parameter) {
    return Parameter.hasAttribute(BlockAttribute);
  });
}

static void appendWords(IRBuilderBase &B, Value *V,
                        SmallVectorImpl<Value *> &Words) {
  if (!V->getType()->isAggregateType())
    return append_range(Words, toWords(B, V));
  for (unsigned I = 0; ExtractValueInst::getIndexedType(V->getType(), I); ++I)
    appendWords(B, B.CreateExtractValue(V, I), Words);
}

void AMDGPU::passBlocks(CallInst &Call, const TargetMachine &TM) {
  IRBuilder<> B(&Call);
  Value *Stack = B.CreateIntToPtr(perform(B, READ_STACK, B.getInt32Ty()),
                                  B.getPtrTy(PrivateSpace));
  auto At = [&](uint64_t Offset) {
    return B.CreatePtrAdd(Stack, B.getInt32(Offset));
  };
  ArgumentLayout Layout;
  SmallVector<Value *, ArgumentRegisters> InRegisters;
  for (auto [Index, Arg] : enumerate(Call.args())) {
    if (auto Block = findBlock(Call.getAttributes().getParamAttrs(Index))) {
      copyBlock(B, At(Layout.addBlock(*Block)), Arg, *Block, TM);
      continue;
    }
    SmallVector<Value *, 8> Words;
    appendWords(B, Arg, Words);
    for (Value *Word : Words) {
      if (std::optional<uint64_t> Offset = Layout.addWord())
        B.CreateStore(Word, At(*Offset));
      else
        InRegisters.push_back(Word);
    }
  }
  SmallVector<Type *, ArgumentRegisters> Types(InRegisters.size(),
                                               B.getInt32Ty());
  CallInst *Plain =
      B.CreateCall(FunctionType::get(Call.getType(), Types, false),
                   Call.getCalledOperand(), InRegisters);
  Plain->setCallingConv(Call.getCallingConv());
  Call.replaceAllUsesWith(Plain);
  Call.eraseFromParent();
}
