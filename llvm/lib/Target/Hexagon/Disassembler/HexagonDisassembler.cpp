// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads one packet at a time, from the same forms that the encoder writes.

#include "MCTargetDesc/HexagonCore.h"
#include "MCTargetDesc/HexagonPacket.h"
#include "MCTargetDesc/HexagonShortForms.h"
#include "TargetInfo/HexagonTargetInfo.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {

class PacketReader {
public:
  explicit PacketReader(const MCSubtargetInfo &STI) : Target(STI) {}

  bool read(uint32_t Word);
  std::optional<MCInst> finish(unsigned Marks);

private:
  MCRegister findNewValue(unsigned Name, bool IsVector) const;
  bool readPlain(uint32_t Word);
  bool extend(MCInst &Inst);

  Core Target;
  Packet P;
  /// What each word so far offers as a new value, and each of HVX's.
  SmallVector<MCRegister, MostWords> Results, VectorResults;
  std::optional<uint32_t> Extender;
};

struct HexagonDisassembler : MCDisassembler {
  using MCDisassembler::MCDisassembler;

  DecodeStatus getInstruction(MCInst &Bundle, uint64_t &Size,
                              ArrayRef<uint8_t> Bytes, uint64_t,
                              raw_ostream &) const override;
};

} // namespace

MCRegister PacketReader::findNewValue(unsigned Name, bool IsVector) const {
  ArrayRef<MCRegister> Offered = IsVector ? VectorResults : Results;
  size_t Distance = Name >> 1;
  if (Distance - 1 >= Offered.size())
    return {};
  MCRegister Reg = Offered[Offered.size() - Distance];
  if ((Reg >= V0) != IsVector)
    return {};
  return Reg >= W0 ? getHalf(Reg, Name & 1) : Reg;
}

bool PacketReader::readPlain(uint32_t Word) {
  unsigned Opcode = findOpcode(Word, Extender.has_value());
  const Form &F = getForm(Opcode);
  if (!Opcode || !Target.has(Opcode))
    return false;
  MCInst &Inst = P.Insts.emplace_back();
  Inst.setOpcode(Opcode);
  for (auto [Place, Info] : zip(F.Fields, getDesc(Opcode).operands())) {
    int64_t Value =
        (Place.Letter == 'a' ? F.Fields[F.find('x')] : Place).decode(Word);
    if (Info.RegClass < 0) {
      Inst.addOperand(MCOperand::createImm(Value));
      continue;
    }
    MCRegister Reg = getRegister(Info.RegClass, Value);
    if (Place.Letter == 'v' && isNewValue(getDesc(Opcode)))
      Reg = findNewValue(Value, isVector(getDesc(Opcode)));
    if (!Reg)
      return false;
    Inst.addOperand(MCOperand::createReg(Reg));
  }
  return true;
}

bool PacketReader::extend(MCInst &Inst) {
  const Form &F = getForm(Inst.getOpcode());
  int Index = F.findExtendable();
  if (Index < 0)
    return false;
  MCOperand &Op = Inst.getOperand(Index);
  uint32_t Low = Op.getImm() >> F.Fields[Index].Scale & maxUIntN(LowBits);
  Op.setImm(int32_t(*std::exchange(Extender, std::nullopt) << LowBits | Low));
  Inst.setFlags(ForceExtender);
  return true;
}

bool PacketReader::read(uint32_t Word) {
  bool IsDuplex = (Word & ParseField) == ParseDuplex;
  if (!IsDuplex && Word >> 28 == 0)
    return !std::exchange(Extender, extract(Word, ExtenderField));
  size_t First = P.Insts.size();
  if (IsDuplex ? !decodeDuplex(Word, P.Insts)
               : !decodeCompound(Word, P.Insts) && !readPlain(Word))
    return false;
  Results.push_back(getNewValueResult(P.Insts[First]));
  if (isVector(getDesc(P.Insts[First].getOpcode())))
    VectorResults.push_back(Results.back());
  // An extender serves a duplex's first half, and a compound's jump.
  return !Extender || extend(IsDuplex ? P.Insts[First] : P.Insts.back());
}

std::optional<MCInst> PacketReader::finish(unsigned Marks) {
  if (Extender)
    return std::nullopt;
  bool HasStored = false;
  for (const MCInst &Inst : P.Insts) {
    const MCInstrDesc &Desc = getDesc(Inst.getOpcode());
    if (HasStored && Desc.mayLoad())
      Marks |= Packet::KeepsMemoryOrder;
    HasStored |= Desc.mayStore();
  }
  P.Marks = Marks;
  return P.pack();
}

MCDisassembler::DecodeStatus
HexagonDisassembler::getInstruction(MCInst &Bundle, uint64_t &Size,
                                    ArrayRef<uint8_t> Bytes, uint64_t,
                                    raw_ostream &) const {
  PacketReader Reader(STI);
  unsigned Marks = 0;
  bool IsValid = true, HasEnded = false;
  for (Size = 0; !HasEnded && Size != 4 * MostWords && Size + 4 <= Bytes.size();
       Size += 4) {
    uint32_t Word = support::endian::read32le(&Bytes[Size]);
    IsValid = IsValid && Reader.read(Word);
    HasEnded = is_contained({ParseLast, ParseDuplex}, Word & ParseField);
    if ((Word & ParseField) == ParseLoopEnd && Size < 8)
      Marks |= Packet::EndsLoop0 << Size / 4;
  }
  std::optional<MCInst> Result =
      IsValid && HasEnded ? Reader.finish(Marks) : std::nullopt;
  if (!Result)
    return Fail;
  Bundle = *Result;
  return Success;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeHexagonDisassembler() {
  TargetRegistry::RegisterMCDisassembler(
      getTheHexagonTarget(),
      [](const Target &, const MCSubtargetInfo &STI,
         MCContext &Context) -> MCDisassembler * {
        return new HexagonDisassembler(STI, Context);
      });
}
