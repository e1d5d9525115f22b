// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pass that lowers what is particular to ARM and that no selector takes.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "llvm/CodeGen/ISelCommon/IR/Survey.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Split by the legalizer, a product and a sum would never reach NEON.
static void separate(IntrinsicInst &I) {
  IRBuilder<> B(&I);
  B.setFastMathFlags(I.getFastMathFlags());
  I.replaceAllUsesWith(B.CreateFAdd(
      I.getOperand(2), B.CreateFMul(I.getOperand(0), I.getOperand(1))));
  I.eraseFromParent();
}

static void countSignBits(CallBase &Call) {
  IRBuilder<> B(&Call);
  Value *X = Call.getOperand(0);
  Value *Changes = B.CreateXor(X, B.CreateShl(X, 1));
  Call.replaceAllUsesWith(
      B.CreateTrunc(B.CreateBinaryIntrinsic(
                        Intrinsic::ctlz, B.CreateOr(Changes, 1), B.getTrue()),
                    Call.getType()));
  Call.eraseFromParent();
}

/// A device may have to see both words of a volatile doubleword in one access.
/// Since ARMv7, ldrd and strd need only a word's alignment.
static void keepWhole(Instruction &Access, const ARMSubtarget &ST) {
  Type *Ty = getLoadStoreType(&Access);
  if (Ty->getPrimitiveSizeInBits() != 64 || !ST.has(ARM::LDRD) ||
      getLoadStoreAlignment(&Access) <
          (ST.hasFeature(ARM::FeatureV7) ? 4 : 8) ||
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

/// C numbers the rounding modes from "towards zero", which is FPSCR's last. The
/// helpers of soft floats always round to nearest, which is 1.
static void lowerRounding(CallBase &Call, const ARMSubtarget &ST) {
  constexpr unsigned Field = 22;
  IRBuilder<> B(&Call);
  Type *Word = B.getInt32Ty();
  Value *Status = B.getInt32(0);
  if (ST.hasVFP())
    Status = B.CreateCall(InlineAsm::get(FunctionType::get(Word, false),
                                         "vmrs $0, fpscr", "=r",
                                         /*hasSideEffects=*/true));
  if (Call.getIntrinsicID() == Intrinsic::get_rounding) {
    Call.replaceAllUsesWith(B.CreateAnd(
        B.CreateAdd(B.CreateLShr(Status, Field), B.getInt32(1)), 3));
  } else {
    Value *Mode =
        B.CreateAnd(B.CreateSub(Call.getOperand(0), B.getInt32(1)), 3);
    B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), Word, false),
                                "vmsr fpscr, $0", "r", /*hasSideEffects=*/true),
                 B.CreateOr(B.CreateAnd(Status, ~(3U << Field)),
                            B.CreateShl(Mode, Field)));
  }
  Call.eraseFromParent();
}

/// The other state may have left anything above a narrow value.
static constexpr Attribute::AttrKind Extensions[] = {Attribute::ZExt,
                                                     Attribute::SExt};

static void markNonSecure(CallBase &Call, const ARMSubtarget &ST) {
  bool UsesVFP = ST.getTargetLowering()->usesVFPRegisters(
      {Call.getCallingConv(), /*IsVarArg=*/false});
  Call.setCallingConv(UsesVFP ? ARM::NonSecureVFP : ARM::NonSecure);
  for (Attribute::AttrKind Kind : Extensions)
    Call.removeRetAttr(Kind);
  if (auto *Plain = dyn_cast<CallInst>(&Call))
    Plain->setTailCall(false);
}

static void prepareHead(Function &F, const ARMSubtarget &ST) {
  bool IsEntry = F.hasFnAttribute("cmse_nonsecure_entry");
  // Thumb-1's tail calls are longer than its calls. The others have to return
  // in their own way, or keep a signature where the callee's address would be.
  if (ST.isThumb1() || IsEntry || ARMFrameLowering::maySign(F) ||
      F.hasFnAttribute("interrupt"))
    F.addFnAttr("disable-tail-calls", "true");
  if (IsEntry)
    for (Argument &Arg : F.args())
      for (Attribute::AttrKind Kind : Extensions)
        Arg.removeAttr(Kind);
}

static void prepareBody(Function &F, const ARMSubtarget &ST) {
  SmallVector<Instruction *, 0> Atomics;
  SmallVector<CallBase *, 0> SwiftCalls;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (I.isAtomic()) {
      Atomics.push_back(&I);
    } else if (isa<LoadInst, StoreInst>(I) && I.isVolatile()) {
      keepWhole(I, ST);
    } else if (!Call) {
      continue;
    } else if (Call->getIntrinsicID() == Intrinsic::fmuladd &&
               I.getType()->isVectorTy() && !ST.hasMVE()) {
      separate(cast<IntrinsicInst>(I));
    } else if (is_contained({Intrinsic::arm_cls, Intrinsic::arm_cls64},
                            Call->getIntrinsicID())) {
      countSignBits(*Call);
    } else if (is_contained({Intrinsic::read_register,
                             Intrinsic::read_volatile_register,
                             Intrinsic::write_register},
                            Call->getIntrinsicID())) {
      ARM::lowerSystemRegister(*Call, ST);
    } else if (Call->isInlineAsm() && isa<CallInst>(Call) && ST.hasNEON()) {
      ARM::reverseVectors(cast<CallInst>(*Call));
    } else if (Call->getIntrinsicID() == Intrinsic::arm_gnu_eabi_mcount) {
      F.addFnAttr(ARMFrameLowering::Profiled);
      I.eraseFromParent();
    } else if (Call->getAttributes().hasFnAttr("cmse_nonsecure_call")) {
      markNonSecure(*Call, ST);
    } else if (isel::isSwift(Call->getCallingConv())) {
      SwiftCalls.push_back(Call);
    } else if (is_contained({Intrinsic::get_rounding, Intrinsic::set_rounding},
                            Call->getIntrinsicID())) {
      lowerRounding(*Call, ST);
    }
  }
  for (CallBase *Call : SwiftCalls)
    ARM::lowerSwiftCall(*Call);
  for (Instruction *I : Atomics)
    ARM::lowerAtomic(*I, ST);
}

/// clang writes vaddq_f32 and its kin as plain arithmetic, with no way for a
/// header to mark it. So our arm_mve.h marks the module.
static bool meansMVE(const Module &M) {
  return StringRef(M.getModuleInlineAsm()).contains("@ arm_mve.h") ||
         any_of(M, [](const Function &F) {
           return F.isIntrinsic() && F.getName().starts_with("llvm.arm.mve.");
         });
}

void ARM::prepare(Module &M, const ARMTargetMachine &TM, isel::Survey &Needs) {
  if (TM.useEmulatedTLS())
    emulateThreadLocals(M);
  SmallVector<IntrinsicInst *, 0> VectorCalls;
  bool IsForMVE = meansMVE(M);
  for (Function &F : M) {
    if (F.getName().starts_with("llvm.arm.neon."))
      for (User *Call : F.users())
        VectorCalls.push_back(cast<IntrinsicInst>(Call));
    if (isel::isSwift(F.getCallingConv()))
      lowerSwiftHead(F);
    if (F.isDeclaration())
      continue;
    if (TM.usesSjLj() && F.hasPersonalityFn())
      Needs.forget(F);
    const auto &ST = TM.getSubtarget<ARMSubtarget>(F);
    prepareHead(F, ST);
    if (IsForMVE && ST.hasMVE())
      F.addFnAttr(MeansMVE);
    if (!Needs.isPlain(F) || ST.hasFeature(FeatureV8M))
      prepareBody(F, ST);
  }
  for (IntrinsicInst *Call : VectorCalls)
    lowerVectorIntrinsic(*Call);
  if (TM.usesSjLj())
    for (Function &F : M)
      if (F.hasPersonalityFn())
        lowerSjLjExceptions(F);
}
