// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Holds a module's attributes, flags and features against its target's list, so
// that none is dropped in silence.

#include "Checks.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::isel;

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

std::string isel::findRefusedFlag(const Module &M, ArrayRef<Setting> Rows) {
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
