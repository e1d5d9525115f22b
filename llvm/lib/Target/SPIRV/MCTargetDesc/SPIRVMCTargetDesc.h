// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The generated names of instructions, register classes and enumerants, and the
// version that a triple asks for.

#ifndef LLVM_LIB_TARGET_SPIRV_MCTARGETDESC_SPIRVMCTARGETDESC_H
#define LLVM_LIB_TARGET_SPIRV_MCTARGETDESC_SPIRVMCTARGETDESC_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

#define GET_REGINFO_ENUM
#include "SPIRVGenRegisterInfo.inc"
#define GET_INSTRINFO_ENUM
#include "SPIRVGenInstrInfo.inc"

namespace llvm {
class Triple;
} // namespace llvm

namespace llvm::SPIRV {

#define GET_EnumerantId_DECL
#include "SPIRVGenTables.inc"

struct EnumerantInfo {
  EnumerantId Self;
  StringLiteral Kind, Name;
  uint16_t Value;
  EnumerantId Needs;
  StringLiteral Extension;
  uint8_t Since;
};

struct InstrNeed {
  unsigned Opcode;
  EnumerantId Capability;
};

#define GET_Enumerants_DECL
#define GET_InstrNeeds_DECL
#include "SPIRVGenTables.inc"

/// An instruction's TSFlags.
enum InstrFlags : uint64_t { NumberMask = 0xffff, IsConstant = 1 << 16 };

/// Scopes and memory semantics are ids of constants, not named operands.
enum Scope : uint32_t {
  ScopeCrossDevice,
  ScopeDevice,
  ScopeWorkgroup,
  ScopeSubgroup,
  ScopeInvocation
};

enum Semantics : uint32_t {
  SemanticsRelaxed = 0,
  SemanticsAcquire = 0x2,
  SemanticsRelease = 0x4,
  SemanticsAcquireRelease = 0x8,
  SemanticsSequential = 0x10,
  SemanticsUniformMemory = 0x40,
  SemanticsWorkgroupMemory = 0x100,
  SemanticsCrossWorkgroupMemory = 0x200,
  SemanticsImageMemory = 0x800
};

/// The N of the newest SPIR-V 1.N that a module may be.
unsigned getMinorVersion(const Triple &TT);
/// Whether the module may instead be the oldest that holds it.
bool leavesVersionOpen(const Triple &TT);
/// The whole message that refuses the triple, or nothing.
std::string findTripleObstacle(const Triple &TT);

/// What --spirv-ext says of the extension of \p Which, if anything.
std::optional<bool> allowsExtension(EnumerantId Which);
/// Whether to use something that the module could do without.
bool prefers(EnumerantId Which, const Triple &TT);

} // namespace llvm::SPIRV

#endif
