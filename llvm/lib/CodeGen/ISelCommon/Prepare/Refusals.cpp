// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Names the constructs that no selector is given.

#include "../IntrinsicRules.h"
#include "Prepare.h"
#include "llvm/CodeGen/ISelCommon/CommonTargetLowering.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

static std::string unsupported(const Twine &What) {
  return (What + " is not supported").str();
}

bool isel::canAssemble(const TargetMachine &TM) {
  return TM.getTarget().hasMCAsmParser() ||
         !TM.getMCAsmInfo()->useIntegratedAssembler();
}

static bool isSupported(Type *Ty) {
  switch (Ty->getTypeID()) {
  case Type::StructTyID:
  case Type::ArrayTyID:
  case Type::FixedVectorTyID:
    return all_of(Ty->subtypes(), isSupported);
  case Type::X86_FP80TyID:
  case Type::PPC_FP128TyID:
  case Type::X86_MMXTyID:
  case Type::X86_AMXTyID:
  case Type::ScalableVectorTyID:
  case Type::TargetExtTyID:
  case Type::TokenTyID:
    return false;
  default:
    return true;
  }
}

static std::string describe(Type *Ty) {
  return unsupported(formatv("the type {0}", *Ty));
}

/// Whether \p Ty is one of the usual few, which need no check.
static bool isPlain(Type *Ty) {
  return Ty->isPointerTy() || Ty->isVoidTy() ||
         (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64);
}

static std::string checkType(Type *Ty, const Instruction &I) {
  return isSupported(Ty) ? findExcess(Ty, I.getDataLayout()) : describe(Ty);
}

static std::string checkSignature(CallingConv::ID Convention,
                                  AttributeList Attrs,
                                  const CommonTargetLowering &TLI) {
  if (!TLI.supportsCallingConv(Convention))
    return unsupported("calling convention " + Twine(Convention));
  for (Attribute::AttrKind Kind :
       {Attribute::InAlloca, Attribute::Preallocated, Attribute::Nest,
        Attribute::SwiftSelf, Attribute::SwiftError, Attribute::SwiftAsync})
    if (Attrs.hasAttrSomewhere(Kind))
      return unsupported("the parameter attribute '" +
                         Attribute::getNameFromAttrKind(Kind) + "'");
  return {};
}

std::string isel::findUnsupportedConstruct(const Function &F,
                                           const CommonTargetLowering &TLI) {
  if (std::string Feature = TLI.findUnsupportedFeature(F); !Feature.empty())
    return unsupported(Feature);
  if (F.hasGC())
    return unsupported("garbage collection");
  for (Type *Ty : F.getFunctionType()->subtypes())
    if (!isSupported(Ty))
      return describe(Ty);
  return checkSignature(F.getCallingConv(), F.getAttributes(), TLI);
}

static std::string checkIntrinsic(const CallBase &Call, const Function &Callee,
                                  const CommonTargetLowering &TLI) {
  Intrinsic::ID ID = Callee.getIntrinsicID();
  if (getIntrinsicRule(ID).Kind == IntrinsicRule::Unknown &&
      !TLI.supportsIntrinsic(ID))
    return unsupported("the intrinsic " + Callee.getName());
  if (isa<InvokeInst>(Call) && ID != Intrinsic::donothing)
    return unsupported("invoking " + Callee.getName());
  return {};
}

static std::string checkCall(const CallBase &Call,
                             const CommonTargetLowering &TLI) {
  if (const Function *Callee = Call.getCalledFunction();
      Callee && Callee->isIntrinsic())
    return checkIntrinsic(Call, *Callee, TLI);
  if (Call.hasOperandBundles())
    return unsupported("the operand bundle '" +
                       Call.getOperandBundleAt(0).getTagName() + "'");
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand())) {
    if (StringRef(Asm->getAsmString()).trim().empty())
      return {};
    if (!canAssemble(TLI.getTargetMachine()))
      return "inline assembly with instructions needs an assembler, which this "
             "target lacks; use -fno-integrated-as";
    if ((isa<CallBrInst>(Call) && TLI.getAsmChoice().empty()) ||
        Asm->canThrow())
      return unsupported("inline assembly that jumps or unwinds");
  }
  return checkSignature(Call.getCallingConv(), Call.getAttributes(), TLI);
}

std::string isel::findUnsupportedConstruct(const Instruction &I,
                                           const CommonTargetLowering &TLI) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (std::string What = checkCall(*Call, TLI); !What.empty())
      return What;
  } else if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    if (Alloca->getAllocatedType()->isScalableTy())
      return describe(Alloca->getAllocatedType());
  } else if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    if (GEP->getSourceElementType()->isScalableTy())
      return describe(GEP->getSourceElementType());
  } else if (I.isEHPad() && !isa<LandingPadInst>(I)) {
    return unsupported(Twine("the instruction ") + I.getOpcodeName());
  }

  if (!isPlain(I.getType()))
    if (std::string What = checkType(I.getType(), I); !What.empty())
      return What;
  for (const Value *Op : I.operand_values())
    if (isa<Constant>(Op) && !isPlain(Op->getType()))
      if (std::string What = checkType(Op->getType(), I); !What.empty())
        return What;
  return {};
}
