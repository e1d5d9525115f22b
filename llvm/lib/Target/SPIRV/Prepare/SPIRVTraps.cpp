// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SPIR-V has no trap, and OpUnreachable would let a driver drop the test that
// guards one. So a trap ends its work-item by returning from every function up
// to the entry point. A function that may trap takes a flag, which its callers
// test.

#include "Prepare/SPIRVPrepare.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

class TrapLowering {
public:
  void run(Module &M);

private:
  void separateBody(Function &F);
  Value *getFlag(Function &F);
  BasicBlock *createStop(Function &F, Value *Flag);
  void lower(Function &F);

  /// The functions that may trap, and the copies of those that take a flag.
  SetVector<Function *> Trapping;
  DenseMap<Function *, Function *> Bodies;
  DenseMap<Function *, Value *> Flags;
};

} // namespace

static SmallVector<CallInst *, 8> findTraps(Module &M) {
  SmallVector<CallInst *, 8> Traps;
  for (Intrinsic::ID ID :
       {Intrinsic::trap, Intrinsic::ubsantrap, Intrinsic::debugtrap})
    if (Function *Trap = M.getFunction(Intrinsic::getName(ID)))
      for (User *U : Trap->users())
        if (auto *Call = dyn_cast<CallInst>(U))
          Traps.push_back(Call);
  return Traps;
}

void SPIRV::callTrapFunctions(Module &M) {
  for (CallInst *Trap : findTraps(M)) {
    StringRef Name = Trap->getFnAttr("trap-func-name").getValueAsString();
    if (Name.empty())
      continue;
    Trap->setCalledFunction(
        M.getOrInsertFunction(Name, Trap->getFunctionType()));
    Trap->setAttributes({});
  }
}

/// What a function that returns when it traps can no longer promise.
static AttributeList weaken(AttributeList Attrs, LLVMContext &Context) {
  AttributeMask Promises;
  Promises.addAttribute(Attribute::NoReturn).addAttribute(Attribute::Memory);
  return Attrs.removeFnAttributes(Context, Promises)
      .removeRetAttribute(Context, Attribute::NoUndef);
}

/// Moves the code of \p F to a function with a flag, and has \p F call itself.
void TrapLowering::separateBody(Function &F) {
  SmallVector<Type *, 8> Parameters(F.getFunctionType()->params());
  Parameters.push_back(PointerType::get(F.getContext(), FunctionSpace));
  Function *Body = Function::Create(
      FunctionType::get(F.getReturnType(), Parameters, /*isVarArg=*/false),
      Function::InternalLinkage, F.getName() + ".body", F.getParent());
  Body->setAttributes(F.getAttributes());
  Body->removeFnAttr("hlsl.shader");
  Body->setSubprogram(F.getSubprogram());
  F.setSubprogram(nullptr);
  Body->splice(Body->end(), &F);
  for (auto [Old, New] : zip_first(F.args(), Body->args()))
    Old.replaceAllUsesWith(&New);
  Bodies[&F] = Body;
  Flags[Body] = Body->getArg(F.arg_size());

  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  CallInst *Call =
      B.CreateCall(&F, SmallVector<Value *, 8>(make_pointer_range(F.args())));
  Call->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  B.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
}

Value *TrapLowering::getFlag(Function &F) {
  if (Value *Given = Flags.lookup(&F))
    return Given;
  IRBuilder<> B(&F.getEntryBlock().front());
  Value *Flag = B.CreateAlloca(B.getInt32Ty());
  B.CreateStore(B.getInt32(0), Flag);
  return Flag;
}

BasicBlock *TrapLowering::createStop(Function &F, Value *Flag) {
  auto *Stop = BasicBlock::Create(F.getContext(), "", &F);
  IRBuilder<> B(Stop);
  // A caller in another module has no flag, and must not go on. The store is
  // volatile so that a driver keeps the loop.
  bool Waits = !Flags.contains(&F) && !isEntryPoint(F);
  B.CreateStore(B.getInt32(1), Flag, Waits);
  if (Waits)
    B.CreateBr(Stop);
  else
    B.CreateRet(F.getReturnType()->isVoidTy()
                    ? nullptr
                    : PoisonValue::get(F.getReturnType()));
  return Stop;
}

void TrapLowering::lower(Function &F) {
  SmallVector<CallInst *, 8> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && (Bodies.contains(Call->getCalledFunction()) ||
                 is_contained({Intrinsic::trap, Intrinsic::ubsantrap},
                              Call->getIntrinsicID())))
      Calls.push_back(Call);
  Value *Flag = getFlag(F);
  BasicBlock *Stop = createStop(F, Flag);
  // Splitting a block is quickest near its end.
  for (CallInst *Call : reverse(Calls)) {
    BasicBlock *Before = Call->getParent(),
               *After = Before->splitBasicBlock(Call->getNextNode());
    Before->getTerminator()->eraseFromParent();
    IRBuilder<> B(Before);
    B.SetCurrentDebugLocation(Call->getDebugLoc());
    Function *Body = Bodies.lookup(Call->getCalledFunction());
    if (!Body) {
      B.CreateBr(Stop);
      Call->eraseFromParent();
      continue;
    }
    SmallVector<Value *, 8> Args(Call->args());
    Args.push_back(Flag);
    CallInst *New = B.CreateCall(Body, Args);
    New->setAttributes(weaken(Call->getAttributes(), F.getContext()));
    replace(*Call, New);
    B.CreateCondBr(B.CreateIsNull(B.CreateLoad(B.getInt32Ty(), Flag)), After,
                   Stop);
  }
}

void TrapLowering::run(Module &M) {
  for (CallInst *Trap : findTraps(M)) {
    // With no debugger to stop for, it goes on.
    if (Trap->getIntrinsicID() == Intrinsic::debugtrap)
      Trap->eraseFromParent();
    else
      Trapping.insert(Trap->getFunction());
  }
  for (size_t I = 0; I != Trapping.size(); ++I)
    for (User *U : Trapping[I]->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Trapping.insert(Call->getFunction());
  for (Function *F : Trapping) {
    F->setAttributes(weaken(F->getAttributes(), M.getContext()));
    if (any_of(F->users(), IsaPred<CallInst>))
      separateBody(*F);
  }
  for (Function *F : Trapping) {
    lower(*F);
    if (Function *Body = Bodies.lookup(F))
      lower(*Body);
  }
  for (Function *F : Trapping)
    if (F->use_empty() && F->isDiscardableIfUnused() && !isEntryPoint(*F))
      F->eraseFromParent();
}

void SPIRV::lowerTraps(Module &M) { TrapLowering().run(M); }
