// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The operands that are written as words.

#ifndef LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMKEYWORDS_H
#define LLVM_LIB_TARGET_ARM_MCTARGETDESC_ARMKEYWORDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace llvm::ARM {

enum class Keywords : uint8_t {
  Barrier,
  Coprocessor,
  CoprocessorRegister,
  Interrupts,
  Status,
  StatusFields,
  Special,
  SpecialFields,
  FloatControl,
  FloatContext,
  Condition,
  Banked,
  Endianness
};

struct Keyword {
  std::string Name;
  unsigned Value;
};

/// The kind that an operand type of the descriptions names, if any.
std::optional<Keywords> findKeywords(StringRef Type);

/// Each profile has status registers of its own.
inline bool suitsProfile(Keywords Kind, bool IsMClass) {
  return Kind < Keywords::Status || Kind > Keywords::SpecialFields ||
         IsMClass == (Kind >= Keywords::Special);
}

/// In lower case. Of the names for one value, the first is printed.
ArrayRef<Keyword> getKeywords(Keywords Kind);

} // namespace llvm::ARM

#endif
