// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Finds the description that a word fits, and turns its fields into operands.

#include "Disassembler/ARMLayouts.h"
#include "MCTargetDesc/ARMBaseInfo.h"
#include "MCTargetDesc/ARMCores.h"
#include "MCTargetDesc/ARMKeywords.h"
#include "TargetInfo/ARMTargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace ARM;

namespace {

/// One word against one description.
class Decoder {
public:
  Decoder(const Layout &Form, const MCInstrDesc &Desc,
          const MCRegisterInfo &MRI, const MCSubtargetInfo &STI,
          unsigned Condition, MCInst &Inst)
      : Form(Form), Desc(Desc), MRI(MRI), STI(STI), Condition(Condition),
        Inst(Inst) {}
  bool decode(uint32_t Word);

private:
  bool addImm(int64_t Value) {
    Inst.addOperand(MCOperand::createImm(Value));
    return true;
  }
  bool addReg(MCRegister Reg) {
    Inst.addOperand(MCOperand::createReg(Reg));
    return true;
  }
  int64_t previous() const { return std::prev(Inst.end())->getImm(); }
  char shape() const {
    StringRef Shape = Form.Row->Shape;
    return Inst.size() < Shape.size() ? Shape[Inst.size()] : '.';
  }
  bool addRegister(unsigned Class, unsigned Number);
  bool addImplied(const Field &F, unsigned Class);
  bool addList(const Field &F, uint32_t Value);
  bool addCondition(const Field &F, uint32_t Value);
  bool addTarget(const Field &F, uint32_t Value);
  bool addNumber(const Field &F, uint32_t Value);
  bool addOperand(const Field &F, uint32_t Value);

  const Layout &Form;
  const MCInstrDesc &Desc;
  const MCRegisterInfo &MRI;
  const MCSubtargetInfo &STI;
  /// What the IT block says, in Thumb.
  unsigned Condition;
  MCInst &Inst;
};

class ARMDisassembler final : public MCDisassembler {
public:
  ARMDisassembler(const Target &T, const MCSubtargetInfo &STI,
                  MCContext &Context)
      : MCDisassembler(STI, Context), Instrs(T.createMCInstrInfo()),
        Layouts(findLayouts(*Instrs, STI)) {}

  DecodeStatus getInstruction(MCInst &Inst, uint64_t &Size,
                              ArrayRef<uint8_t> Bytes, uint64_t,
                              raw_ostream &) const override;

private:
  bool decode(MCInst &Inst, uint32_t Word, unsigned Size, bool IsTwin,
              unsigned Condition) const;

  std::unique_ptr<MCInstrInfo> Instrs;
  std::vector<Layout> Layouts;
  mutable unsigned ITState = 0;
  mutable BeatBlock Beats;
};

} // namespace

bool Decoder::addRegister(unsigned Class, unsigned Number) {
  Number |= Class == OddGPRRegClassID;
  for (MCPhysReg Reg : MRI.getRegClass(Class))
    if (MRI.getEncodingValue(Reg) == Number)
      return addReg(Reg);
  return false;
}

/// A register that the encoding leaves out.
bool Decoder::addImplied(const Field &F, unsigned Class) {
  if (shape() == 's' || shape() == 'c')
    return addReg(shape() == 's' ? SP : PC);
  if (Desc.getOperandConstraint(Inst.size(), MCOI::TIED_TO) == 0)
    return addReg(Inst.getOperand(0).getReg());
  if (F.Name == "Vm2")
    return addRegister(
        Class, MRI.getEncodingValue(std::prev(Inst.end())->getReg()) + 1);
  if (F.Name == "Rn" && Form.Fields.back().Type == "pred" &&
      Form.Fields.end()[-2].Type == "literal_label")
    return addReg(PC);
  if (Inst.size() == 0 || Class != GPRRegClassID)
    return addRegister(Class, 0);
  unsigned First = MRI.getEncodingValue(Inst.getOperand(0).getReg());
  return F.Name == "Rt2" ? First % 2 == 0 && addRegister(Class, First + 1)
                         : addReg(Inst.getOperand(0).getReg());
}

bool Decoder::addList(const Field &F, uint32_t Value) {
  if (F.Type.starts_with("core")) {
    for (unsigned Number = 0; Number != 16; ++Number)
      if (Value >> Number & 1)
        addRegister(GPRRegClassID, Number);
    // A narrow load steps its base unless it loads that too.
    if (Desc.getOpcode() == nLDMIA || Desc.getOpcode() == nLDMIA_BACK)
      return Value &&
             (Value >> MRI.getEncodingValue(Inst.getOperand(0).getReg()) & 1) ==
                 (Desc.getOpcode() == nLDMIA);
    // A wide push or pop of one register is a store or a load.
    return popcount(Value) >
           (Desc.getSize() == 4 && hasThumbEncoding(Desc) && !isMainline(Desc));
  }
  bool IsDouble = F.Type.starts_with("double");
  unsigned First = IsDouble ? Value >> 8 : (Value >> 8 & 15) << 1 | Value >> 12,
           Words = Value & 0xff;
  for (unsigned Index = 0; Index != Words >> IsDouble; ++Index)
    if (!addRegister(IsDouble ? DPRRegClassID : SPRRegClassID, First + Index))
      return false;
  return Words != 0 && !(IsDouble && Words % 2);
}

bool Decoder::addCondition(const Field &F, uint32_t Value) {
  bool IsOwn =
      F.Known && (hasThumbEncoding(Desc) || !STI.hasFeature(FeatureThumb));
  unsigned Code = IsOwn ? Value : Condition;
  return Code + (IsOwn && hasThumbEncoding(Desc)) <= AL && addImm(Code) &&
         addReg(Code == AL ? NoRegister : CPSR);
}

bool Decoder::addTarget(const Field &F, uint32_t Value) {
  unsigned Width = popcount(F.Known);
  if (isMainline(Desc))
    return addImm(int64_t(Value) * (F.Type == "loop_target" ? -2 : 2));
  if (!hasThumbEncoding(Desc))
    return addImm(SignExtend64(Value, Width) * 4);
  // Two bits of the longest branch say whether they equal the sign.
  if (Width == 24 && !(Value >> 23))
    Value ^= 3 << 21;
  return addImm((Width == 6 ? Value : SignExtend64(Value, Width)) * 2);
}

bool Decoder::addNumber(const Field &F, uint32_t Value) {
  StringRef Type = F.Type;
  if (Type == "mod_imm" && Desc.getSize() == 4) {
    if (hasThumbEncoding(Desc))
      return addImm(int32_t(decodeThumbImm(Value)));
    uint32_t Number = rotr(Value & 0xff, int(Value >> 8) * 2);
    return addImm(encodeModifiedImm(Number) == int(Value) ? int32_t(Number)
                                                          : Rotated + Value);
  }
  if (Type == "amount32")
    return addImm(Value ? Value : 32);
  if (Type == "beat_mask")
    return Value && addImm(Value);
  if (Type == "fraction")
    return Value <= 16 && addImm(16 - Value);
  if (Type == "offset" || Type == "step" || Type == "literal_label") {
    bool Subtracts = F.Known >> 12 ? !(Value >> 12) : shape() == '-';
    Value &= 0xfff;
    return addImm(!Subtracts ? Value : Value ? -int64_t(Value) : MinusZero);
  }
  if (Type == "shift_amount" && Value == 0)
    return addImm(std::prev(Inst.end())->isImm() && previous() == ROR ? 0 : 32);
  if (Type == "signed_shift" && Value == ASR && hasThumbEncoding(Desc))
    return false;
  if (Type.ends_with("count"))
    return addImm(Value + 1);
  if (Type == "field_width")
    return Value >= previous() && addImm(Value + 1 - previous());
  if (Type.starts_with("right"))
    return addImm(F.Known + 1 - Value);
  if (unsigned Most = 0; Type.consume_front("align") && to_integer(Type, Most))
    return 32U << Value <= Most && addImm(Value ? 32 << Value : 0);
  if (unsigned Width = 0;
      (Type.consume_front("splat") || Type.consume_front("mask")) &&
      to_integer(Type, Width))
    return Value >> 8 < 14 && addImm(int64_t(decodeSplat(Value, Width)));
  return addImm(Value);
}

bool Decoder::addOperand(const Field &F, uint32_t Value) {
  if (F.Type == "pred")
    return addCondition(F, Value);
  if (F.Type == "vpred")
    return addImm(Uncovered) && addReg(NoRegister);
  if (F.Type.starts_with("quads") && Value / 2 + (F.Type.back() - '0') > 8)
    return false;
  if (F.Type == "cc_out") {
    constexpr uint8_t OutsideIT = 2;
    return addReg(
        (F.Known ? Value : Form.Row->Flags == OutsideIT && Condition == AL)
            ? CPSR
            : NoRegister);
  }
  if (F.Type.ends_with("_list"))
    return addList(F, Value);
  if (F.Type.ends_with("_target"))
    return addTarget(F, Value);
  if (std::optional<Keywords> Kind = findKeywords(F.Type))
    return suitsProfile(*Kind, STI.hasFeature(FeatureMClass)) &&
           any_of(getKeywords(*Kind),
                  [&](const Keyword &Word) { return Word.Value == Value; }) &&
           addImm(Value);
  int Class = Desc.operands()[Inst.size()].RegClass;
  if (Class < 0)
    return addNumber(F, Value);
  if (!F.Known)
    return addImplied(F, Class);
  return (Value != 15 || !hasThumbEncoding(Desc) ||
          Class == GPRorZRRegClassID || takesPCInThumb(Desc, F.Name)) &&
         addRegister(Class, Value);
}

bool Decoder::decode(uint32_t Word) {
  Inst.clear();
  Inst.setOpcode(Form.Row->Opcode);
  return all_of(Form.Fields, [&](const Field &F) {
    std::optional<uint32_t> Value = F.read(Word);
    return Value && addOperand(F, *Value);
  });
}

bool ARMDisassembler::decode(MCInst &Inst, uint32_t Word, unsigned Size,
                             bool IsTwin, unsigned Condition) const {
  return any_of(Layouts, [&](const Layout &Form) {
    const MCInstrDesc &Desc = Instrs->get(Form.Row->Opcode);
    return (Word & Form.Mask) == Form.Fixed && Desc.getSize() == Size &&
           hasThumbEncoding(Desc) == IsTwin &&
           // These have twins that show the condition of an IT block.
           (Condition == AL || !is_contained({nB, wB}, Desc.getOpcode())) &&
           (!isMainline(Desc) || !Core(STI.getFeatureBits()).findLack(Desc)) &&
           Decoder(Form, Desc, *getContext().getRegisterInfo(), STI, Condition,
                   Inst)
               .decode(Word);
  });
}

MCDisassembler::DecodeStatus
ARMDisassembler::getInstruction(MCInst &Inst, uint64_t &Size,
                                ArrayRef<uint8_t> Bytes, uint64_t,
                                raw_ostream &) const {
  using namespace support::endian;
  endianness Order = STI.getTargetTriple().isLittleEndian() ? endianness::little
                                                            : endianness::big;
  bool IsThumb = STI.hasFeature(FeatureThumb);
  constexpr unsigned FirstWide = 0xe800;
  Size = IsThumb && Bytes.size() >= 2 && read16(Bytes.data(), Order) < FirstWide
             ? 2
             : 4;
  if (Bytes.size() < Size) {
    Size = Bytes.size();
    return Fail;
  }
  if (!IsThumb)
    return decode(Inst, read32(Bytes.data(), Order), 4, false, AL) ? Success
                                                                   : Fail;

  uint32_t Word = read16(Bytes.data(), Order);
  if (Size == 4)
    Word = Word << 16 | read16(Bytes.data() + 2, Order);
  unsigned Condition = ITState ? ITState >> 4 : AL;
  ITState = advanceITState(ITState);
  std::optional<uint32_t> Shared = fromThumbSpace(Word);
  BeatCode Code = Beats.advance();
  // MVE has its encodings among those of coprocessors and of NEON.
  bool MayBeTwin = !Shared || STI.hasFeature(FeatureV81M);
  if (!(MayBeTwin && decode(Inst, Word, Size, true, Condition)) &&
      !(Shared && decode(Inst, *Shared, Size, false, Condition)))
    return Fail;
  const MCInstrDesc &Desc = Instrs->get(Inst.getOpcode());
  if (isBeatwise(Desc))
    Inst.end()[-2].setImm(Code);
  if (opensBeatBlock(Desc))
    Beats.open(Inst.end()[-1].getImm());
  if (Inst.getOpcode() != IT)
    return Success;
  // Without a mask it is a hint.
  ITState = Word & 15 && (Word >> 4 & 15) < AL ? Word & 0xff : 0;
  return ITState ? Success : Fail;
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeARMDisassembler() {
  for (Target &T : getARMTargets())
    TargetRegistry::RegisterMCDisassembler(
        T,
        [](const Target &T, const MCSubtargetInfo &STI,
           MCContext &Context) -> MCDisassembler * {
          return new ARMDisassembler(T, STI, Context);
        });
}
