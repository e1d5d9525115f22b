// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The runtime runs one kernel as it loads a code object and one as it unloads
// it, which call the functions in the arrays that the linker gathers.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace AMDGPU;

static void addKernel(Module &M, StringRef Kind) {
  LLVMContext &Context = M.getContext();
  std::string Name = ("amdgcn.device." + Kind).str();
  if (M.getNamedValue(Name))
    return;
  Function *Kernel =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       GlobalValue::WeakODRLinkage, Name, M);
  Kernel->setCallingConv(CallingConv::AMDGPU_KERNEL);
  Kernel->addFnAttr(("device-" + Kind).str());
  Kernel->addFnAttr("amdgpu-flat-work-group-size", "1,1");

  BasicBlock *Entry = BasicBlock::Create(Context, "", Kernel),
             *Test = BasicBlock::Create(Context, "", Kernel),
             *Body = BasicBlock::Create(Context, "", Kernel),
             *Exit = BasicBlock::Create(Context, "", Kernel);
  IRBuilder<> B(Entry);
  auto GetBound = [&](StringRef Which) -> Value * {
    std::string Symbol = ("__" + Kind + "_array_" + Which).str();
    if (GlobalValue *Known = M.getNamedValue(Symbol))
      return Known;
    auto *Bound = new GlobalVariable(
        M, ArrayType::get(B.getPtrTy(), 0), /*isConstant=*/true,
        GlobalValue::ExternalLinkage, nullptr, Symbol, nullptr,
        GlobalValue::NotThreadLocal, GlobalSpace);
    Bound->setVisibility(GlobalValue::HiddenVisibility);
    return Bound;
  };
  // Destructors run backwards.
  bool GoesBack = Kind == "fini";
  Value *First = GetBound(GoesBack ? "end" : "start"),
        *Last = GetBound(GoesBack ? "start" : "end");
  B.CreateBr(Test);
  B.SetInsertPoint(Test);
  PHINode *Place = B.CreatePHI(First->getType(), 2);
  B.CreateCondBr(B.CreateICmpEQ(Place, Last), Exit, Body);
  B.SetInsertPoint(Body);
  Value *Next = B.CreatePtrAdd(Place, B.getInt64(GoesBack ? -8 : 8));
  B.CreateCall(Kernel->getFunctionType(),
               B.CreateLoad(B.getPtrTy(), GoesBack ? Next : Place));
  B.CreateBr(Test);
  Place->addIncoming(First, Entry);
  Place->addIncoming(Next, Body);
  B.SetInsertPoint(Exit);
  B.CreateRetVoid();
}

/// clang makes HIP's constructor a kernel, which the list could not call.
static void makeCallable(const GlobalVariable &List) {
  for (const Use &Entry : List.getInitializer()->operands()) {
    auto *F = dyn_cast<Function>(
        cast<Constant>(Entry)->getAggregateElement(1)->stripPointerCasts());
    if (F && isKernel(*F) && F->hasLocalLinkage())
      F->setCallingConv(CallingConv::C);
  }
}

void AMDGPU::addConstructorKernels(Module &M) {
  for (auto [Name, Kind] : {std::pair("llvm.global_ctors", "init"),
                            std::pair("llvm.global_dtors", "fini")})
    if (const GlobalVariable *List = M.getNamedGlobal(Name);
        List && List->hasInitializer() &&
        List->getValueType()->getArrayNumElements()) {
      makeCallable(*List);
      addKernel(M, Kind);
    }
}
