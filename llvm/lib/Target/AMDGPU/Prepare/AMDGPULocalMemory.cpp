// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lays out LDS. The variables that functions use come first, at the same place
// in every kernel that may reach one. A kernel's own follow, and then the
// memory that a launch adds. Only instructions use the variables by now.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include <map>

using namespace llvm;
using namespace AMDGPU;

namespace {

struct Layout {
  void place(GlobalVariable *Variable);

  DenseMap<const GlobalVariable *, uint64_t> Offsets;
  uint64_t Size = 0;
};

} // namespace

static uint64_t getSize(const GlobalVariable *Variable) {
  return Variable->getDataLayout().getTypeAllocSize(Variable->getValueType());
}

static Align getAlign(const GlobalVariable *Variable) {
  return Variable->getDataLayout().getValueOrABITypeAlignment(
      Variable->getAlign(), Variable->getValueType());
}

/// The launch says how large such a variable is.
static bool isDynamic(const GlobalVariable *Variable) {
  return getSize(Variable) == 0;
}

void Layout::place(GlobalVariable *Variable) {
  Offsets[Variable] = alignTo(Size, getAlign(Variable));
  Size = Offsets[Variable] + getSize(Variable);
}

static bool isUsedByFunction(const GlobalVariable *Variable) {
  return any_of(Variable->users(), [](const User *U) {
    return isa<Instruction>(U) &&
           !isEntry(*cast<Instruction>(U)->getFunction());
  });
}

static SmallVector<GlobalVariable *, 8> collectVariables(Module &M) {
  SmallVector<GlobalVariable *, 8> Variables;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == LocalSpace)
      Variables.push_back(&Variable);
  if (!Variables.empty())
    removeFromUsedLists(M, [](Constant *C) {
      return C->getType()->getPointerAddressSpace() == LocalSpace;
    });
  for (GlobalVariable *Variable : Variables) {
    Variable->removeDeadConstantUsers();
    auto Refuse = [&](StringRef What) {
      M.getContext().emitError(What + " the LDS variable '" +
                               Variable->getName() + "' is not supported");
    };
    if (Variable->hasInitializer() &&
        !isa<UndefValue>(Variable->getInitializer()))
      Refuse("an initializer for");
    if (!all_of(Variable->users(), IsaPred<Instruction>))
      Refuse("an initializer that holds the address of");
  }
  std::multimap<Align, GlobalVariable *, std::greater<>> ByAlignment;
  for (GlobalVariable *Variable : Variables)
    ByAlignment.emplace(getAlign(Variable), Variable);
  return to_vector<8>(make_second_range(ByAlignment));
}

static bool sharesLayout(const Function &F) {
  return getNote(F, Note::Inputs) >> SharedVariables & 1;
}

void AMDGPU::layOutLocalMemory(Module &M) {
  constexpr uint64_t Capacity = 65536;
  SmallVector<GlobalVariable *, 8> Variables = collectVariables(M);
  Layout Shared;
  Align DynamicAlign;
  bool SharesDynamic = false;
  for (GlobalVariable *Variable : Variables) {
    if (isDynamic(Variable)) {
      DynamicAlign = std::max(DynamicAlign, getAlign(Variable));
      SharesDynamic |= isUsedByFunction(Variable);
    } else if (isUsedByFunction(Variable)) {
      Shared.place(Variable);
    }
  }

  MapVector<Function *, Layout> Kernels;
  for (Function &F : M)
    if (isEntry(F) && !F.isDeclaration())
      Kernels[&F] = sharesLayout(F) ? Shared : Layout();
  for (GlobalVariable *Variable : Variables)
    for (User *U : Variable->users())
      if (auto *I = dyn_cast<Instruction>(U); I && isEntry(*I->getFunction()))
        if (Layout &Own = Kernels[I->getFunction()];
            !isDynamic(Variable) && !Own.Offsets.contains(Variable))
          Own.place(Variable);

  // A function cannot tell which kernel runs it, so all that reach dynamic
  // memory through one start it at the same place.
  for (auto &[Kernel, Own] : Kernels)
    if (SharesDynamic && sharesLayout(*Kernel))
      Shared.Size = std::max(Shared.Size, Own.Size);
  Shared.Size = alignTo(Shared.Size, DynamicAlign);
  for (auto &[Kernel, Own] : Kernels)
    Own.Size = SharesDynamic && sharesLayout(*Kernel)
                   ? Shared.Size
                   : alignTo(Own.Size, DynamicAlign);

  for (GlobalVariable *Variable : Variables) {
    for (Use &U : make_early_inc_range(Variable->uses())) {
      auto *I = dyn_cast<Instruction>(U.getUser());
      if (!I)
        continue;
      const Layout &Own =
          isEntry(*I->getFunction()) ? Kernels[I->getFunction()] : Shared;
      if (isDynamic(Variable))
        setNote(*I->getFunction(), Note::HasDynamicLocals, 1);
      U.set(ConstantExpr::getIntToPtr(
          ConstantInt::get(Type::getInt32Ty(M.getContext()),
                           isDynamic(Variable) ? Own.Size
                                               : Own.Offsets.lookup(Variable)),
          Variable->getType()));
    }
    Variable->replaceAllUsesWith(PoisonValue::get(Variable->getType()));
    Variable->eraseFromParent();
  }
  for (auto &[Kernel, Own] : Kernels) {
    if (SharesDynamic && sharesLayout(*Kernel))
      setNote(*Kernel, Note::HasDynamicLocals, 1);
    if (Own.Size)
      setNote(*Kernel, Note::LocalBytes, Own.Size);
    if (Own.Size > Capacity)
      isel::refuse(*Kernel,
                   Twine(Own.Size) + " bytes of LDS are more than the " +
                       Twine(Capacity) + " that there are",
                   {});
  }
}
