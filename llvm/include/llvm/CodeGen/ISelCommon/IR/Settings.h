// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What a target makes of each attribute, module flag, feature and option.
// docs/settings.md has the rules. The lookups are inline because a target's MC
// layer does not link with CodeGen.

#ifndef LLVM_CODEGEN_ISELCOMMON_IR_SETTINGS_H
#define LLVM_CODEGEN_ISELCOMMON_IR_SETTINGS_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"

namespace llvm::isel {

/// A row of a target's NAMESettings.def.
struct Setting {
  enum Kinds : uint8_t { Attribute, ModuleFlag, Feature, Option };
  enum Fates : uint8_t { Used, Moot, Refused };

  Kinds Kind;
  Fates Fate;
  /// With ", " between them. Each is NAME, NAME=VALUE or PREFIX*.
  StringLiteral Names;
  StringLiteral Reason;

  bool covers(StringRef Name, StringRef Value) const {
    return any_of(split(Names, ", "), [&](StringRef Own) {
      if (Own.consume_back("*"))
        return Name.starts_with(Own);
      return Own.consume_front(Name) &&
             (Own.empty() || (Own.consume_front("=") && Own == Value));
    });
  }
};

#define SETTING(KIND, FATE, NAMES, REASON)                                     \
  {isel::Setting::KIND, isel::Setting::FATE, NAMES, REASON},

/// The first row that covers a setting decides. Without one it is refused,
/// unless a dot in its name marks it as a front end's note to itself.
inline bool isRefused(ArrayRef<Setting> Rows, Setting::Kinds Kind,
                      StringRef Name, StringRef Value = {}) {
  for (const Setting &Row : Rows)
    if (Row.Kind == Kind && Row.covers(Name, Value))
      return Row.Fate == Setting::Refused;
  return Kind == Setting::Feature || !Name.contains('.');
}

/// Names a feature that \p Features leaves on and that is refused, if any.
inline std::string findRefusedFeature(ArrayRef<Setting> Rows,
                                      StringRef Features) {
  SmallVector<StringRef, 32> All(split(Features, ','));
  for (auto [Index, Feature] : enumerate(All)) {
    StringRef Name = Feature.ltrim('+');
    auto TurnsOff = [&](StringRef Later) {
      return Later.consume_front("-") && Later == Name;
    };
    if (!Name.empty() && Name[0] != '-' &&
        isRefused(Rows, Setting::Feature, Name) &&
        none_of(drop_begin(All, Index), TurnsOff))
      return ("the feature '" + Name + "'").str();
  }
  return {};
}

/// Those of \p Features that TableGen has described. MC warns of any other.
inline std::string keepDescribed(ArrayRef<SubtargetFeatureKV> Described,
                                 StringRef Features) {
  std::string Kept;
  for (StringRef Feature : split(Features, ',')) {
    StringRef Name = Feature.ltrim("+-");
    if (Name == "help" || Name == "cpuhelp" ||
        any_of(Described, [&](const auto &Row) { return Name == Row.Key; }))
      Kept += ((Feature == Name ? ",+" : ",") + Feature).str();
  }
  return Kept;
}

} // namespace llvm::isel

#endif
