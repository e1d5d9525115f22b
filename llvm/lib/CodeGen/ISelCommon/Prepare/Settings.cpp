// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Holds a module's attributes, flags and features against its target's list, so
// that none is dropped in silence.

#include "llvm/CodeGen/ISelCommon/Settings.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

class SettingsCheck : public ModulePass {
public:
  static inline char ID = 0;
  explicit SettingsCheck(ArrayRef<Setting> Rows) : ModulePass(ID), Rows(Rows) {}

  StringRef getPassName() const override { return "Check settings"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool doInitialization(Module &M) override;
  bool runOnModule(Module &M) override;

private:
  std::string findRefused(Attribute Attr) const;
  std::string findRefused(AttributeSet Attrs);
  std::string findRefused(const Module &M) const;
  void check(Function &F);

  ArrayRef<Setting> Rows;
  std::string RefusedFlag;
  /// Attributes and their sets are unique, so each is looked up once.
  DenseSet<const void *> Accepted;
  DenseSet<AttributeSet> AcceptedSets;
};

} // namespace

ModulePass *isel::createSettingsPass(ArrayRef<Setting> Rows) {
  return new SettingsCheck(Rows);
}

static std::string describe(StringRef Kind, StringRef Name, StringRef Value) {
  return ("the " + Kind + " '" + Name + "'" +
          (Value.empty() ? "" : " with the value '" + Value.str() + "'"))
      .str();
}

std::string SettingsCheck::findRefused(Attribute Attr) const {
  bool IsText = Attr.isStringAttribute();
  StringRef Name = IsText
                       ? Attr.getKindAsString()
                       : Attribute::getNameFromAttrKind(Attr.getKindAsEnum());
  StringRef Value = IsText ? Attr.getValueAsString() : "";
  if (Name == "target-features")
    return findRefusedFeature(Rows, Value);
  return isRefused(Rows, Setting::Attribute, Name, Value)
             ? describe("attribute", Name, Value)
             : "";
}

std::string SettingsCheck::findRefused(AttributeSet Attrs) {
  if (AcceptedSets.contains(Attrs))
    return {};
  for (Attribute Attr : Attrs) {
    if (Accepted.contains(Attr.getRawPointer()))
      continue;
    if (std::string What = findRefused(Attr); !What.empty())
      return What;
    Accepted.insert(Attr.getRawPointer());
  }
  AcceptedSets.insert(Attrs);
  return {};
}

std::string SettingsCheck::findRefused(const Module &M) const {
  SmallVector<Module::ModuleFlagEntry, 16> Flags;
  M.getModuleFlagsMetadata(Flags);
  for (const Module::ModuleFlagEntry &Flag : Flags) {
    std::string Value;
    if (const auto *Text = dyn_cast<MDString>(Flag.Val))
      Value = Text->getString();
    else if (const auto *Number = mdconst::dyn_extract<ConstantInt>(Flag.Val))
      Value = toString(Number->getValue(), 10, /*Signed=*/false);
    if (isRefused(Rows, Setting::ModuleFlag, Flag.Key->getString(), Value))
      return describe("module flag", Flag.Key->getString(), Value);
  }
  return {};
}

// The printer acts on some flags before any pass runs.
bool SettingsCheck::doInitialization(Module &M) {
  RefusedFlag = findRefused(M);
  if (!RefusedFlag.empty())
    M.getModuleFlagsMetadata()->clearOperands();
  return !RefusedFlag.empty();
}

// A declaration's attributes are about code that is generated elsewhere.
void SettingsCheck::check(Function &F) {
  if (std::string What = findRefused(F.getAttributes().getFnAttrs());
      !What.empty())
    return refuse(F, What + " is not supported", {});
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I))
      if (std::string What = findRefused(Call->getAttributes().getFnAttrs());
          !What.empty())
        return refuse(F, What + " is not supported", I.getDebugLoc());
}

bool SettingsCheck::runOnModule(Module &M) {
  LLVMContext &Context = M.getContext();
  for (Function &F : M)
    if (!F.isDeclaration())
      check(F);
  for (const GlobalVariable &Variable : M.globals())
    if (std::string What = findRefused(Variable.getAttributes()); !What.empty())
      Context.emitError("in '" + Variable.getName() + "': " + What +
                        " is not supported");
  // A flag mostly repeats what has been said of the functions.
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  std::string What = RefusedFlag.empty()
                         ? findRefusedFeature(Rows, TM.getTargetFeatureString())
                         : RefusedFlag;
  if (!What.empty() && !Context.getDiagHandlerPtr()->HasErrors)
    Context.emitError(What + " is not supported");
  return true;
}
