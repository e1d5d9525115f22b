// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The walk that names the constructs which no selector is given. Upstream's
// selectors abort on what they cannot compile, so it comes first.

#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "Checks.h"
#include "IntrinsicRules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Survey.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar.h"

using namespace llvm;
using namespace llvm::isel;

/// Runs upstream's lowering passes, but only on functions that call one of
/// their intrinsics.
static void lowerRareIntrinsics(Module &M, const TargetMachine &TM) {
  SetVector<Function *> Callers;
  for (Function &Callee : M)
    if (Callee.isIntrinsic() && isLoweredByUpstream(Callee.getIntrinsicID()))
      for (User *Call : Callee.users())
        Callers.insert(cast<Instruction>(Call)->getFunction());
  if (Callers.empty())
    return;

  legacy::FunctionPassManager Passes(&M);
  Passes.add(new TargetLibraryInfoWrapperPass(TM.getTargetTriple()));
  Passes.add(createTargetTransformInfoWrapperPass(TM.getTargetIRAnalysis()));
  Passes.add(createLowerConstantIntrinsicsPass());
  Passes.add(createExpandVectorPredicationPass());
  Passes.add(createScalarizeMaskedMemIntrinLegacyPass());
  Passes.doInitialization();
  for (Function *F : Callers)
    Passes.run(*F);
}

namespace {

/// Each check names what is not supported, or returns nothing.
class FunctionCheck {
public:
  FunctionCheck(SettingsCheck &Settings, const CommonTargetLowering &TLI,
                Survey *Needs)
      : Settings(Settings), TLI(TLI), Needs(Needs) {}

  /// Returns a whole message, and the place.
  std::pair<std::string, DebugLoc> run(const Function &F);

private:
  bool isSupported(Type *Ty) const;
  std::string checkValue(const Value *V, const DataLayout &DL) const;
  std::string checkSignature(CallingConv::ID Convention, AttributeList Attrs);
  std::string checkHead(const Function &F);
  std::string checkIntrinsic(const CallBase &Call, const Function &Callee);
  std::string checkCall(const CallBase &Call);
  std::string checkInstruction(const Instruction &I);

  SettingsCheck &Settings;
  const CommonTargetLowering &TLI;
  Survey *Needs;
};

} // namespace

static std::string unsupported(const Twine &What) {
  return (What + " is not supported").str();
}

static std::string describe(Type *Ty) {
  return unsupported(formatv("the type {0}", *Ty));
}

bool FunctionCheck::isSupported(Type *Ty) const {
  switch (Ty->getTypeID()) {
  case Type::StructTyID:
  case Type::ArrayTyID:
  case Type::FixedVectorTyID:
    return all_of(Ty->subtypes(), [&](Type *Sub) { return isSupported(Sub); });
  case Type::TargetExtTyID:
    return TLI.supportsTargetType(Ty);
  case Type::X86_FP80TyID:
  case Type::PPC_FP128TyID:
  case Type::X86_MMXTyID:
  case Type::X86_AMXTyID:
  case Type::ScalableVectorTyID:
  case Type::TokenTyID:
    return false;
  default:
    return true;
  }
}

/// Whether \p Ty is one of the usual few, which need no check.
static bool isUsual(Type *Ty) {
  return Ty->isPointerTy() || Ty->isVoidTy() ||
         (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64);
}

std::string FunctionCheck::checkValue(const Value *V,
                                      const DataLayout &DL) const {
  Type *Ty = V->getType();
  return isSupported(Ty) ? findExcess(Ty, DL) : describe(Ty);
}

std::string FunctionCheck::checkSignature(CallingConv::ID Convention,
                                          AttributeList Attrs) {
  if (!TLI.supportsCallingConv(Convention))
    return unsupported("calling convention " + Twine(Convention));
  static constexpr Attribute::AttrKind Kinds[] = {
      Attribute::InAlloca,  Attribute::Preallocated, Attribute::Nest,
      Attribute::SwiftSelf, Attribute::SwiftError,   Attribute::SwiftAsync};
  for (Attribute::AttrKind Kind :
       ArrayRef(Kinds).drop_back(isSwift(Convention) ? 3 : 0))

    if (Attrs.hasAttrSomewhere(Kind))
      return unsupported("the parameter attribute '" +
                         Attribute::getNameFromAttrKind(Kind) + "'");
  return {};
}

std::string FunctionCheck::checkHead(const Function &F) {
  std::string What = Settings.findRefused(F.getAttributes().getFnAttrs());
  if (What.empty())
    What = TLI.findUnsupported(F);
  if (!What.empty())
    return unsupported(What);
  if (F.hasGC())
    return unsupported("garbage collection");
  for (Type *Ty : F.getFunctionType()->subtypes())
    if (!isSupported(Ty))
      return describe(Ty);
  return checkSignature(F.getCallingConv(), F.getAttributes());
}

std::string FunctionCheck::checkIntrinsic(const CallBase &Call,
                                          const Function &Callee) {
  Intrinsic::ID ID = Callee.getIntrinsicID();
  if (isa<InvokeInst>(Call) && ID != Intrinsic::donothing)
    return unsupported("invoking " + Callee.getName());
  if (getIntrinsicRule(ID).Kind != IntrinsicRule::Unknown)
    return {};
  if (const IntrinsicTable &Table = TLI.getIntrinsics();
      !Table.getRows(ID).empty())
    return Table.find(Call) ? "" : Table.explain(Call);
  return TLI.supportsIntrinsic(Callee)
             ? ""
             : unsupported("the intrinsic " + Callee.getName());
}

std::string FunctionCheck::checkCall(const CallBase &Call) {
  if (std::string What =
          Settings.findRefused(Call.getAttributes().getFnAttrs());
      !What.empty())
    return unsupported(What);
  if (const Function *Callee = Call.getCalledFunction();
      Callee && Callee->isIntrinsic())
    return checkIntrinsic(Call, *Callee);
  if (Call.hasOperandBundles())
    return unsupported("the operand bundle '" +
                       Call.getOperandBundleAt(0).getTagName() + "'");
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand())) {
    if (StringRef(Asm->getAsmString()).trim().empty())
      return {};
    if (Asm->canThrow())
      return unsupported("inline assembly that unwinds");
  }
  return checkSignature(Call.getCallingConv(), Call.getAttributes());
}

std::string FunctionCheck::checkInstruction(const Instruction &I) {
  if (std::string What = TLI.findUnsupported(I); !What.empty())
    return unsupported(What);
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (std::string What = checkCall(*Call); !What.empty())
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
  for (const Value *Op : I.operand_values())
    if (isa<Constant>(Op) && !isUsual(Op->getType()))
      if (std::string What = checkValue(Op, I.getDataLayout()); !What.empty())
        return What;
  return isUsual(I.getType()) ? std::string()
                              : checkValue(&I, I.getDataLayout());
}

std::pair<std::string, DebugLoc> FunctionCheck::run(const Function &F) {
  if (std::string Message = checkHead(F); !Message.empty())
    return {Message, {}};
  uint64_t CallBytes = 0;
  bool IsPlain = Needs && Survey::hasPlainHead(F, TLI);
  for (const Instruction &I : instructions(F)) {
    if (std::string Message = checkInstruction(I); !Message.empty())
      return {Message, I.getDebugLoc()};
    if (const auto *Call = dyn_cast<CallBase>(&I))
      CallBytes = std::max(CallBytes, measureArguments(*Call));
    IsPlain = IsPlain && Survey::isPlain(I, TLI);
  }
  if (IsPlain)
    Needs->notePlain(F);
  return {findExcess(F, CallBytes, TLI), {}};
}

// A declaration's attributes are about code that is generated elsewhere.
void isel::refuseUnsupported(Module &M, const TargetMachine &TM,
                             ArrayRef<Setting> Rows, Survey *Needs) {
  lowerRareIntrinsics(M, TM);
  SettingsCheck Settings(Rows);
  // Emptied at once, a function would seem to its callers to be imported.
  SmallVector<std::tuple<Function *, std::string, DebugLoc>, 0> Refused;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    auto [Message, Where] =
        FunctionCheck(Settings, CommonTargetLowering::get(TM, F), Needs).run(F);
    if (!Message.empty())
      Refused.emplace_back(&F, Message, Where);
  }
  for (const auto &[F, Message, Where] : Refused)
    refuse(*F, Message, Where);
  for (const GlobalVariable &Variable : M.globals())
    if (std::string What = Settings.findRefused(Variable.getAttributes());
        !What.empty())
      diagnose(M, "in '" + Variable.getName() + "': " + unsupported(What));
  refuseHugeGlobals(M);
}
