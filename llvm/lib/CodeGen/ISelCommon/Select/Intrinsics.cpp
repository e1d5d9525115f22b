// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Rows of the intrinsic table, as machine instructions.

#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::isel;
using namespace llvm::TargetOpcode;

std::optional<APInt> isel::findBits(Register Reg,
                                    const MachineRegisterInfo &MRI) {
  if (!Reg.isVirtual() || !MRI.getType(Reg).isValid())
    return std::nullopt;
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  unsigned Width = MRI.getType(Reg).getSizeInBits();
  switch (Def.getOpcode()) {
  case G_CONSTANT:
    return Def.getOperand(1).getCImm()->getValue();
  case G_FCONSTANT:
    return Def.getOperand(1).getFPImm()->getValue().bitcastToAPInt();
  case G_IMPLICIT_DEF:
    return APInt(Width, 0);
  case G_TRUNC:
    if (MRI.getType(Reg).isVector())
      return std::nullopt;
    [[fallthrough]];
  case COPY:
  case G_BITCAST:
  case G_MERGE_VALUES:
  case G_BUILD_VECTOR: {
    APInt All(Width, 0);
    unsigned Step = Width / (Def.getNumOperands() - 1);
    bool Descends = Def.getOpcode() == G_BUILD_VECTOR &&
                    Def.getMF()->getDataLayout().isBigEndian();
    for (auto [Index, Op] : enumerate(Def.uses())) {
      std::optional<APInt> Part = findBits(Op.getReg(), MRI);
      if (!Part)
        return std::nullopt;
      All.insertBits(Part->trunc(Step),
                     Descends ? Width - (Index + 1) * Step : Index * Step);
    }
    return All;
  }
  default:
    return std::nullopt;
  }
}

std::optional<int64_t> isel::findSplat(const std::optional<APInt> &Bits,
                                       unsigned LaneBits) {
  unsigned Width = Bits ? std::min(LaneBits, Bits->getBitWidth()) : 0;
  if (!Bits || !Bits->isSplat(Width))
    return std::nullopt;
  return Bits->trunc(Width).getSExtValue();
}

unsigned isel::findPart(const TargetRegisterInfo &TRI,
                        const TargetRegisterClass &Whole, unsigned Number,
                        unsigned Bits) {
  for (unsigned Index = 1; Index != TRI.getNumSubRegIndices(); ++Index)
    if (TRI.getSubRegIdxOffset(Index) == Number * Bits &&
        TRI.getSubRegIdxSize(Index) == Bits &&
        TRI.getSubClassWithSubReg(&Whole, Index) == &Whole)
      return Index;
  report_fatal_error("an intrinsic's row joins what no register can hold");
}

SmallVector<Register, 4> isel::emitIntrinsic(
    InstrBuilder &B, const IntrinsicRow &Row, const IntrinsicUse &Use,
    unsigned Count,
    function_ref<SmallVector<Register, 2>(unsigned)> GetArgument) {
  assert(!Row.IsCustom && "the passes on IR have lowered it");
  const auto &ST = B.getSubtarget<TargetSubtargetInfo>();
  const TargetRegisterInfo &TRI = *ST.getRegisterInfo();
  const MCInstrDesc &Desc = ST.getInstrInfo()->get(Row.Opcode);
  auto ClassOf = [&](unsigned Index) {
    return TRI.getRegClass(Desc.operands()[Index].RegClass);
  };

  PendingInstr Pending = B.emit(Row.Opcode);
  for (const OperandSource &Source : Row.getSources()) {
    if (Source.Kind == OperandSource::Test)
      continue;
    if (Source.Kind != OperandSource::Registers) {
      (void)Pending.imm(
          Source.getOperand(Source.Count ? *Use.getConstant(Source.Index) : 0));
      continue;
    }
    SmallVector<Register, 4> Regs;
    for (unsigned Index :
         seq<unsigned>(Source.Index, Source.Index + Source.Count))
      append_range(Regs, GetArgument(Index));
    if (Source.Count > 1) {
      const TargetRegisterClass *Whole =
          ClassOf(Desc.getNumDefs() + Pending.size());
      auto Parts = map_to_vector(seq(Regs.size()), [&](unsigned Number) {
        return findPart(TRI, *Whole, Number,
                        Use.getType(Source.Index).getSizeInBits());
      });
      Regs = {B.join(Whole, Regs, Parts)};
    }
    for (Register Reg : Regs)
      (void)Pending.use(Reg);
  }

  MachineInstrBuilder Made = Pending.insert();
  return map_to_vector<4>(seq(Count), [&](unsigned Number) {
    MVT VT = Use.getType(IntrinsicUse::Result);
    const TargetLowering &TLI = *ST.getTargetLowering();
    // An instruction may leave a word in another bank, as a predicate's bits.
    if (Count == 1 && VT == MVT::i32 &&
        !TRI.isTypeLegalForClass(*ClassOf(0), VT))
      return B.copy(TLI.getRegClassFor(VT), Made.getReg(0));
    if (Count == Desc.getNumDefs())
      return Made.getReg(Number);
    return B.copy(TLI.getRegClassFor(VT), Made.getReg(0),
                  findPart(TRI, *ClassOf(0), Number, VT.getSizeInBits()));
  });
}
