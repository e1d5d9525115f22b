// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The binary and the textual form of an instruction, from the same table.

#include "MCTargetDesc/SPIRVModuleStream.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/Twine.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace llvm::SPIRV;

ModuleStream::ModuleStream(const MCInstrInfo &Instrs, bool AsText,
                           const Triple &TT)
    : Instrs(Instrs), AsText(AsText), NewestVersion(SPIRV::getMinorVersion(TT)),
      MinorVersion(leavesVersionOpen(TT) ? 0 : NewestVersion) {}

void ModuleStream::encode(SmallVectorImpl<char> &Out, unsigned Opcode, Id Type,
                          Id Result, ArrayRef<Operand> Inputs) const {
  auto Put = [&](uint32_t Word) {
    Out.resize_for_overwrite(Out.size() + 4);
    support::endian::write32le(Out.end() - 4, Word);
  };
  size_t Start = Out.size();
  Put(0);
  for (Id Leading : {Type, Result})
    if (Leading != Id::None)
      Put(uint32_t(Leading));
  for (const Operand &Input : Inputs) {
    if (Input.Kind == Operand::String) {
      Out.append(Input.Text.begin(), Input.Text.end());
      Out.append(4 - Input.Text.size() % 4, 0);
      continue;
    }
    Put(Input.Kind == Operand::Named ? lookupEnumerant(Input.Value)->Value
                                     : Input.Value);
    if (Input.Kind == Operand::WideNumber)
      Put(Input.Value >> 32);
  }
  size_t Words = (Out.size() - Start) / 4;
  support::endian::write32le(
      &Out[Start], Words << 16 | (Instrs.get(Opcode).TSFlags & NumberMask));
}

static void printOperand(raw_ostream &OS, const Operand &Input) {
  if (Input.Kind == Operand::Reference) {
    OS << '%' << Input.Value;
  } else if (Input.Kind == Operand::Named) {
    OS << lookupEnumerant(Input.Value)->Name;
  } else if (Input.Kind == Operand::String) {
    // A backslash only quotes the next character, which may be a line break.
    OS << '"';
    for (char C : Input.Text)
      OS << (C == '"' || C == '\\' ? "\\" : "") << C;
    OS << '"';
  } else if (Input.Text.empty()) {
    OS << Input.Value;
  } else {
    OS << Input.Text;
  }
}

void ModuleStream::print(raw_ostream &OS, unsigned Opcode, Id Type, Id Result,
                         ArrayRef<Operand> Inputs) const {
  OS << '\t';
  if (Result != Id::None)
    OS << '%' << uint32_t(Result) << " = ";
  OS << Instrs.getName(Opcode);
  if (Type != Id::None)
    OS << " %" << uint32_t(Type);
  for (const Operand &Input : Inputs)
    printOperand(OS << ' ', Input);
  OS << '\n';
}

void ModuleStream::limit(uint64_t Count, uint64_t Most, const Twine &What) {
  if (Count > Most && Excess.empty())
    Excess = ("SPIR-V allows at most " + Twine(Most) + " " + What).str();
}

Id ModuleStream::createId() {
  limit(++LastId, 4194302, "ids in a module");
  return Id(LastId);
}

/// The specification's universal limits, which every consumer accepts.
void ModuleStream::checkLimits(Section Where, unsigned Opcode, size_t Leading,
                               ArrayRef<Operand> Inputs) {
  if (Opcode == OpVariable && Where == Globals)
    limit(++GlobalVariables, 65535, "global variables");
  else if (Opcode == OpVariable)
    limit(++LocalVariables, 524287, "variables in a function");
  else if (Opcode == OpTypeFunction || Opcode == OpFunctionCall)
    limit(Inputs.size() - 1, 255, "parameters");
  else if (Opcode == OpExtInst)
    limit(Inputs.size() - 2, 255, "arguments of a built-in function");
  else if (Opcode == OpSwitch)
    limit(Inputs.size() / 2 - 1, MostCases, "cases in a switch");
  else if (Opcode == OpTypeStruct)
    limit(Inputs.size(), MostMembers, "members in a structure");

  size_t Words = Leading;
  for (const Operand &Input : Inputs) {
    Words += 1 + (Input.Kind == Operand::WideNumber);
    if (Input.Kind == Operand::String) {
      limit(Input.Text.size(), 65535, "bytes in a name");
      Words += Input.Text.size() / 4;
    }
  }
  if (Words > 65535)
    limit(Words, 65535, "words in an " + Instrs.getName(Opcode));
}

void ModuleStream::append(Section Where, unsigned Opcode, Id Type, Id Result,
                          ArrayRef<Operand> Inputs) {
  if (Instrs.get(Opcode).isPseudo())
    report_fatal_error("SPIR-V has no " + Instrs.getName(Opcode));
  if (!std::exchange(IsUsed[Opcode], true))
    if (const InstrNeed *Need = lookupInstrNeed(Opcode))
      require(Need->Capability);
  for (const Operand &Input : Inputs)
    if (Input.Kind == Operand::Named)
      require(EnumerantId(Input.Value));
  checkLimits(Where, Opcode, 1 + (Type != Id::None) + (Result != Id::None),
              Inputs);
  if (!AsText)
    return encode(Sections[Where], Opcode, Type, Result, Inputs);
  raw_svector_ostream OS(Sections[Where]);
  print(OS, Opcode, Type, Result, Inputs);
}

Id ModuleStream::define(Section Where, unsigned Opcode, Id Type,
                        ArrayRef<Operand> Inputs, Id Result) {
  if (Result == Id::None)
    Result = createId();
  append(Where, Opcode, Type, Result, Inputs);
  return Result;
}

Id ModuleStream::intern(unsigned Opcode, Id Type, ArrayRef<Operand> Inputs) {
  SmallString<64> Key;
  encode(Key, Opcode, Type, Id::None, Inputs);
  Id &Result = Interned[Key];
  if (Result == Id::None)
    Result = define(Opcode == OpExtInstImport ? Imports
                    : Opcode == OpString      ? Strings
                                              : Globals,
                    Opcode, Type, Inputs);
  return Result;
}

void ModuleStream::decorate(Id Target, EnumerantId Decoration,
                            ArrayRef<Operand> More) {
  Operands Inputs = {Target, Decoration};
  append_range(Inputs, More);
  emit(Annotations, OpDecorate, Inputs);
}

Operand ModuleStream::nameInstruction(unsigned Opcode) const {
  return Operand::number(Instrs.get(Opcode).TSFlags & NumberMask, 32,
                         Instrs.getName(Opcode).drop_front(2));
}

void ModuleStream::require(EnumerantId Which) {
  if (Which == NoEnumerant || has(Which))
    return;
  Declared.resize(std::max<unsigned>(Declared.size(), Which + 1));
  Declared.set(Which);
  const EnumerantInfo &Info = *lookupEnumerant(Which);
  require(Info.Needs);
  if (Info.Kind == "Capability")
    emit(Capabilities, OpCapability, {Which});
  if (!Info.Extension.empty() || Info.Since <= MinorVersion)
    return;
  MinorVersion = Info.Since;
  if (MinorVersion > NewestVersion && Excess.empty())
    Excess = (Info.Name + " needs SPIR-V 1." + Twine(MinorVersion)).str();
}

void ModuleStream::finish() {
  StringSet<> Listed;
  for (unsigned Which : to_vector(Declared.set_bits())) {
    const EnumerantInfo &Info = *lookupEnumerant(Which);
    if (Info.Since <= MinorVersion || !Listed.insert(Info.Extension).second)
      continue;
    emit(Extensions, OpExtension, Operand::string(Info.Extension));
    if (allowsExtension(Info.Self) == false && Excess.empty())
      Excess =
          ("the module needs " + Info.Extension + ", which --spirv-ext forbids")
              .str();
  }
}

void ModuleStream::endFunction() {
  for (Section Part : {Prologue, Body}) {
    Sections[Functions] += Sections[Part];
    Sections[Part].clear();
  }
  emit(Functions, OpFunctionEnd);
  LocalVariables = 0;
}

void ModuleStream::write(raw_ostream &OS) const {
  // Generator 0 is for tools that Khronos has not registered.
  const uint32_t Header[] = {0x07230203, 1 << 16 | MinorVersion << 8, 0,
                             LastId + 1, 0};
  if (AsText)
    OS << "; SPIR-V\n; Version: 1." << MinorVersion << '\n';
  else
    support::endian::write(OS, ArrayRef(Header), endianness::little);
  for (const SmallString<0> &Part : Sections)
    OS << Part;
}
