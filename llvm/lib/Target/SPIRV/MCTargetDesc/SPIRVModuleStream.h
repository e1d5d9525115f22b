// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gathers instructions into the sections of a module, as words or as text. It
// hands out ids, and declares each capability and extension at its first use.
// It stands in for an MCStreamer, which writes in order and cannot go back to
// declare a type.

#ifndef LLVM_LIB_TARGET_SPIRV_MCTARGETDESC_SPIRVMODULESTREAM_H
#define LLVM_LIB_TARGET_SPIRV_MCTARGETDESC_SPIRVMODULESTREAM_H

#include "MCTargetDesc/SPIRVMCTargetDesc.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm {
class MCInstrInfo;
} // namespace llvm

namespace llvm::SPIRV {

enum class Id : uint32_t { None };

struct Operand {
  enum Kinds : uint8_t { Reference, Number, WideNumber, Named, String };

  Operand(Id Target) : Kind(Reference), Value(uint32_t(Target)) {}
  Operand(EnumerantId Name) : Kind(Named), Value(Name) {}
  /// \p Spelling, if any, is its form in text.
  static Operand number(uint64_t Value, unsigned Bits = 32,
                        StringRef Spelling = {}) {
    return {Bits > 32 ? WideNumber : Number, Value, Spelling};
  }
  static Operand string(StringRef Text) { return {String, 0, Text}; }

  Kinds Kind;
  uint64_t Value;
  StringRef Text;

private:
  Operand(Kinds Kind, uint64_t Value, StringRef Text)
      : Kind(Kind), Value(Value), Text(Text) {}
};

using Operands = SmallVector<Operand, 8>;

class ModuleStream {
public:
  /// In the order of the module. The last two belong to the current function.
  enum Section : uint8_t {
    Capabilities,
    Extensions,
    Imports,
    Model,
    EntryPoints,
    Modes,
    Strings,
    Names,
    Annotations,
    Globals,
    Descriptions,
    Prototypes,
    Functions,
    Prologue,
    Body,
    SectionCount
  };
  /// The most that one instruction can hold, less room for its other words.
  static constexpr unsigned MostOperands = 65000;
  static constexpr unsigned MostCases = 16383, MostMembers = 16383;

  ModuleStream(const MCInstrInfo &Instrs, bool AsText, const Triple &TT);

  /// It may yet rise, if the triple leaves it open.
  unsigned getMinorVersion() const { return MinorVersion; }
  Id createId();

  void emit(Section Where, unsigned Opcode, ArrayRef<Operand> Inputs = {}) {
    append(Where, Opcode, Id::None, Id::None, Inputs);
  }
  /// Emits an instruction that defines \p Result, or a new id.
  Id define(Section Where, unsigned Opcode, Id Type, ArrayRef<Operand> Inputs,
            Id Result = Id::None);
  /// A type or a constant, defined once however often it is asked for.
  Id intern(unsigned Opcode, Id Type, ArrayRef<Operand> Inputs = {});
  void decorate(Id Target, EnumerantId Decoration, ArrayRef<Operand> More = {});
  /// An operand that names \p Opcode.
  Operand nameInstruction(unsigned Opcode) const;

  /// Declares a capability, or notes the use of any other enumerant.
  void require(EnumerantId Which);
  bool has(EnumerantId Capability) const {
    return Capability < Declared.size() && Declared[Capability];
  }

  /// Names the first of the format's limits that the module has passed, if any,
  /// or what it needs and may not have.
  StringRef getExcess() const { return Excess; }

  /// Moves the prologue and the body to the end of the functions.
  void endFunction();
  /// Declares the extensions, now that the version is known.
  void finish();
  void write(raw_ostream &OS) const;

private:
  void append(Section Where, unsigned Opcode, Id Type, Id Result,
              ArrayRef<Operand> Inputs);
  void checkLimits(Section Where, unsigned Opcode, size_t Leading,
                   ArrayRef<Operand> Inputs);
  void limit(uint64_t Count, uint64_t Most, const Twine &What);
  void encode(SmallVectorImpl<char> &Out, unsigned Opcode, Id Type, Id Result,
              ArrayRef<Operand> Inputs) const;
  void print(raw_ostream &OS, unsigned Opcode, Id Type, Id Result,
             ArrayRef<Operand> Inputs) const;

  const MCInstrInfo &Instrs;
  const bool AsText;
  const unsigned NewestVersion;
  unsigned MinorVersion;
  uint32_t LastId = 0, GlobalVariables = 0, LocalVariables = 0;
  bool IsUsed[INSTRUCTION_LIST_END] = {};
  std::string Excess;
  SmallString<0> Sections[SectionCount];
  StringMap<Id> Interned;
  BitVector Declared;
};

} // namespace llvm::SPIRV

#endif
