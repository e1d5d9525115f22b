// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pass, and the intrinsics and accesses that are one instruction of the
// core. Those become inline assembly, which every selector takes.

#include "Prepare/ARMPrepare.h"
#include "ARM.h"
#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {

struct Assembly {
  std::string Text;
  /// By default, registers.
  std::string Constraints = {};
};

} // namespace

static bool isSignalProcessing(Intrinsic::ID ID) {
  using namespace Intrinsic;
  auto Within = [&](Intrinsic::ID First, Intrinsic::ID Last) {
    return ID >= First && ID <= Last;
  };
  return Within(arm_qadd, arm_sel) || Within(arm_shadd16, arm_smusdx) ||
         Within(arm_ssax, arm_ssub8) || Within(arm_sxtab16, arm_uhsub8) ||
         Within(arm_uqadd16, arm_usada8) || Within(arm_usax, arm_uxtb16);
}

static std::optional<Assembly> findAssembly(const IntrinsicInst &I,
                                            const ARMSubtarget &ST) {
  using namespace Intrinsic;
  std::string Name = getBaseName(I.getIntrinsicID()).rsplit('.').second.str();
  auto Sized = [&] {
    unsigned Bits =
        I.getParamElementType(I.arg_size() - 1)->getScalarSizeInBits();
    return Name + (Bits == 8 ? "b" : Bits == 16 ? "h" : "");
  };
  switch (I.getIntrinsicID()) {
  case arm_dmb:
  case arm_dsb:
  case arm_isb:
    return {{Name + " $0", "i,~{memory}"}};
  case arm_hint: {
    constexpr const char *Hints[] = {"nop", "yield", "wfe", "wfi", "sev"};
    const auto *Number = dyn_cast<ConstantInt>(I.getOperand(0));
    if (!Number || Number->getZExtValue() >= std::size(Hints))
      return std::nullopt;
    return {{Hints[Number->getZExtValue()], "i,~{memory}"}};
  }
  case arm_clrex:
    return {{Name, "~{memory}"}};
  case arm_undefined:
    return {{"udf $0", "i"}};
  case arm_ldrex:
  case arm_ldaex:
    return {{Sized() + " $0, [$1]", "=r,r,~{memory}"}};
  case arm_strex:
  case arm_stlex:
    return {{Sized() + " $0, $1, [$2]", "=&r,r,r,~{memory}"}};
  case arm_ldrexd:
    return {{"ldrexd $0, $1, [$2]", "={r2},={r3},r,~{memory}"}};
  case arm_strexd:
    return {{"strexd $0, $1, $2, [$3]", "=&r,{r2},{r3},r,~{memory}"}};
  case arm_get_fpscr:
    return {{"vmrs $0, fpscr"}};
  case arm_set_fpscr:
    return {{"vmsr fpscr, $0"}};
  case arm_mcr:
    return {
        {"mcr p${0:c}, $1, $2, c${3:c}, c${4:c}, $5", "i,i,r,i,i,i,~{memory}"}};
  case arm_mrc:
    return {{"mrc p${1:c}, $2, $0, c${3:c}, c${4:c}, $5",
             "=r,i,i,i,i,i,~{memory}"}};
  case arm_ssat:
  case arm_usat:
    return {{Name + " $0, $2, $1", "=r,r,i"}};
  default:
    break;
  }
  if (!ST.hasDSP() || !isSignalProcessing(I.getIntrinsicID()))
    return std::nullopt;
  if (I.getType()->isIntegerTy(64))
    return {{Name + " ${0:Q}, ${0:R}, $1, $2", "=r,r,r,0"}};
  Name += " $0";
  for (unsigned Index = 1; Index <= I.arg_size(); ++Index)
    Name += ", $" + utostr(Index);
  return {{Name}};
}

/// Split by the legalizer, a product and a sum would never reach NEON.
static void separate(IntrinsicInst &I) {
  IRBuilder<> B(&I);
  B.setFastMathFlags(I.getFastMathFlags());
  I.replaceAllUsesWith(B.CreateFAdd(
      I.getOperand(2), B.CreateFMul(I.getOperand(0), I.getOperand(1))));
  I.eraseFromParent();
}

static bool lower(IntrinsicInst &I, const ARMSubtarget &ST) {
  if (I.getCalledFunction()->getName().starts_with("llvm.arm.neon."))
    return ST.hasNEON() && ARM::lowerVectorIntrinsic(I);
  IRBuilder<> B(&I);
  if (I.getIntrinsicID() == Intrinsic::eh_sjlj_setjmp) {
    I.replaceAllUsesWith(ARM::emitSetJump(B, I.getOperand(0), ST));
  } else if (I.getIntrinsicID() == Intrinsic::eh_sjlj_longjmp) {
    ARM::emitLongJump(B, I.getOperand(0));
  } else if (std::optional<Assembly> Asm = findAssembly(I, ST)) {
    if (Asm->Constraints.empty())
      Asm->Constraints = (I.getType()->isVoidTy() ? "" : "=") +
                         join(SmallVector<StringRef>(
                                  I.arg_size() + !I.getType()->isVoidTy(), "r"),
                              ",");
    // Many of them set flags that others read.
    CallInst *Call =
        B.CreateCall(InlineAsm::get(I.getFunctionType(), Asm->Text,
                                    Asm->Constraints, /*hasSideEffects=*/true),
                     SmallVector<Value *>(I.args()));
    I.replaceAllUsesWith(Call);
  } else {
    return false;
  }
  I.eraseFromParent();
  return true;
}

/// A device may have to see both words of a volatile doubleword in one access.
/// ldrd and strd need only a word's alignment.
static void keepWhole(Instruction &Access, const ARMSubtarget &ST) {
  Type *Ty = getLoadStoreType(&Access);
  if (Access.isAtomic() || Ty->getPrimitiveSizeInBits() != 64 ||
      getLoadStoreAlignment(&Access) < 4 ||
      ST.getTargetLowering()->isTypeLegal(EVT::getEVT(Ty)))
    return;
  IRBuilder<> B(&Access);
  Type *Pair = B.getInt64Ty();
  Value *Pointer = getLoadStorePointerOperand(&Access);
  bool IsLoad = isa<LoadInst>(Access);
  // Interrupted, a Cortex-M3 may repeat a load that has overwritten its base.
  auto *Asm =
      IsLoad
          ? InlineAsm::get(FunctionType::get(Pair, Pointer->getType(), false),
                           "ldrd $0, ${0:H}, $1", "=&r,*m",
                           /*hasSideEffects=*/true)
          : InlineAsm::get(FunctionType::get(B.getVoidTy(),
                                             {Pointer->getType(), Pair}, false),
                           "strd $1, ${1:H}, $0", "=*m,r",
                           /*hasSideEffects=*/true);
  CallInst *Call =
      IsLoad
          ? B.CreateCall(Asm, Pointer)
          : B.CreateCall(
                Asm,
                {Pointer,
                 B.CreateBitCast(B.CreateFreeze(Access.getOperand(0)), Pair)});
  Call->addParamAttr(
      0, Attribute::get(B.getContext(), Attribute::ElementType, Pair));
  if (IsLoad)
    Access.replaceAllUsesWith(B.CreateBitCast(Call, Ty));
  Access.eraseFromParent();
}

void ARM::prepare(Module &M, const ARMTargetMachine &TM) {
  // Refusing a function deletes the calls that it makes.
  SmallVector<WeakVH, 0> Calls;
  for (Function &F : M) {
    // A handler cannot leave through another function.
    if (F.hasFnAttribute("interrupt"))
      F.addFnAttr("disable-tail-calls", "true");
    if (F.getName().starts_with("llvm.arm.") ||
        F.getIntrinsicID() == Intrinsic::eh_sjlj_setjmp ||
        F.getIntrinsicID() == Intrinsic::eh_sjlj_longjmp)
      append_range(Calls, F.users());
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (isa<LoadInst, StoreInst>(I) && I.isVolatile())
        keepWhole(I, TM.getSubtarget<ARMSubtarget>(F));
      else if (auto *Call = dyn_cast<IntrinsicInst>(&I);
               Call && Call->getIntrinsicID() == Intrinsic::fmuladd &&
               I.getType()->isVectorTy())
        separate(*Call);
    }
  }
  for (Value *Call : Calls) {
    auto *I = dyn_cast_or_null<IntrinsicInst>(Call);
    if (!I)
      continue;
    const auto &ST = TM.getSubtarget<ARMSubtarget>(*I->getFunction());
    StringRef Name = I->getCalledFunction()->getName();
    if (!lower(*I, ST))
      isel::refuse(*I->getFunction(),
                   "the intrinsic " + Name + " is not supported" +
                       (Name.contains(".neon.") && !ST.hasNEON()
                            ? " without little-endian NEON"
                            : ""),
                   I->getDebugLoc());
  }
  if (TM.usesSjLj())
    for (Function &F : M)
      if (F.hasPersonalityFn())
        ARM::lowerSjLjExceptions(F, TM.getSubtarget<ARMSubtarget>(F));
}
