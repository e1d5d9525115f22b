// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Folds constants, scalar registers and sign changes into the instructions that
// use them, as far as encodings and the constant bus allow, and moves what is
// left to the bank that needs it.

#include "MCTargetDesc/AMDGPUEncoding.h"
#include "Machine/AMDGPUFinisher.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;
using namespace AMDGPU;

MachineOperand Finisher::trace(const MachineOperand &Op) const {
  if (!Op.isReg())
    return Op;
  Register Reg = Op.getReg();
  unsigned Part = Op.getSubReg();
  while (Reg.isVirtual()) {
    assert(MRI.hasOneDef(Reg) && "the finisher needs SSA form");
    const MachineInstr &Def = *MRI.def_instr_begin(Reg);
    const MachineOperand *From = nullptr;
    switch (Def.getOpcode()) {
    case S_MOV_B32:
    case V_MOV_B32:
    case S_CONSTANT64:
    case V_CONSTANT64:
      if (!Def.getOperand(1).isImm())
        break;
      return MachineOperand::CreateImm(
          Part ? int32_t(Def.getOperand(1).getImm() >> 32 * (Part - sub0))
               : Def.getOperand(1).getImm());
    case V_KEEP32:
    case V_KEEP64:
      if (!TracesMatrices)
        break;
      [[fallthrough]];
    case COPY:
      From = &Def.getOperand(1);
      break;
    case REG_SEQUENCE:
      for (unsigned I = 1; I != Def.getNumOperands() && !From; I += 2)
        if (Def.getOperand(I + 1).getImm() == Part)
          From = &Def.getOperand(I);
      break;
    default:
      break;
    }
    if (!From || From->getReg().isPhysical() ||
        (C.HasAccumulators && !TracesMatrices && isAccumulator(From->getReg())))
      break;
    Reg = From->getReg();
    Part = TRI.composeSubRegIndices(From->getSubReg(),
                                    Def.isRegSequence() ? 0 : Part);
  }
  return use(Reg, Part);
}

MachineInstr *Finisher::findDef(const MachineOperand &Op) const {
  MachineOperand Source = trace(Op);
  if (!Source.isReg() || Source.getSubReg() || Source.getReg().isPhysical())
    return nullptr;
  // Callers take the first operand for a result, and there it is the text.
  MachineInstr &Def = *MRI.def_instr_begin(Source.getReg());
  return Def.isInlineAsm() ? nullptr : &Def;
}

MachineOperand Finisher::getHalf(const MachineOperand &Op,
                                 unsigned Which) const {
  if (Op.isImm())
    return MachineOperand::CreateImm(int32_t(Op.getImm() >> 32 * Which));
  return trace(use(Op.getReg(), TRI.composeSubRegIndices(
                                    Op.getSubReg(), getSubRegister(Which))));
}

void Finisher::replace(MachineOperand &Op, const MachineOperand &With) {
  if (With.isImm())
    return Op.ChangeToImmediate(With.getImm());
  if (Op.isReg())
    Op.setReg(With.getReg());
  else
    Op.ChangeToRegister(With.getReg(), /*isDef=*/false);
  Op.setSubReg(With.getSubReg());
}

Register Finisher::place(const MachineOperand &Op, bool Vector, unsigned Bits) {
  if (Op.isImm())
    return emitConstant(create(Vector, Bits), Op.getImm());
  if (!Op.getSubReg() && isVector(Op.getReg()) == Vector)
    return Op.getReg();
  return copy(create(Vector, Bits), Op.getReg(), Op.getSubReg());
}

/// A selector copies a vector to a scalar only if all active lanes agree on it.
void Finisher::readFirstLane(Register To, const MachineOperand &From,
                             unsigned Bits) {
  if (Bits == 32) {
    emit(V_READFIRSTLANE_B32).add(use(From.getReg(), From.getSubReg())).def(To);
    return;
  }
  SmallVector<Register, 2> Words;
  for (unsigned I = 0; I != Bits / 32; ++I)
    Words.push_back(place(getHalf(From, I), /*Vector=*/false, 32));
  emitTuple(To, Words);
}

void Finisher::finishMove(MachineInstr &MI) {
  Register Result = MI.getOperand(0).getReg();
  bool Vector = isVector(Result);
  unsigned Bits = Result.isVirtual() ? getBits(Result) : 0;
  unsigned Size = Bits;
  if (!Bits) {
    auto [First, End] =
        static_cast<const AMDGPURegisterInfo &>(TRI).getSpan(Result);
    Size = 32 * (End - First);
  }
  if (MI.isPHI() || MI.isRegSequence()) {
    // Upstream lowers phis with the same inputs as one, whatever their banks.
    bool LooksScalar =
        MI.isPHI() && none_of(MI.uses(), [&](const MachineOperand &Op) {
          return isVectorOperand(Op);
        });
    for (unsigned I = 1; I != MI.getNumOperands(); I += 2) {
      MachineOperand &Op = MI.getOperand(I), &Where = MI.getOperand(I + 1);
      MachineOperand Source = trace(Op);
      if (Source.isReg() &&
          (Vector ? !std::exchange(LooksScalar, false) : isScalar(Op)))
        continue;
      if (Source.isImm() && isAccumulator(Result) &&
          TRI.getSubRegIdxSize(Where.getImm()) == 32 &&
          findInlineConstant(Source.getImm(), 32)) {
        replace(Op, use(emit(V_ACCVGPR_WRITE_B32).add(Source).def()));
        continue;
      }
      if (MI.isPHI())
        setInsertPoint(*Where.getMBB(), Where.getMBB()->getFirstTerminator());
      replace(
          Op,
          use(place(Source, Vector,
                    MI.isPHI() ? Bits : TRI.getSubRegIdxSize(Where.getImm()))));
    }
    return;
  }
  // The linearizer relies on every scalar having a definition.
  if (MI.isImplicitDef() && (Vector || Bits > 64))
    return;
  MachineOperand Source =
      MI.isCopy() ? trace(MI.getOperand(1)) : MachineOperand::CreateImm(0);
  if (Source.isImm() && (Bits || Vector)) {
    Register Own = Bits && !isAccumulator(Result)
                       ? MRI.cloneVirtualRegister(Result)
                       : create(Vector, Size);
    Source = use(emitConstant(Own, Source.getImm()));
    if (MI.isImplicitDef()) {
      MI.setDesc(TII.get(COPY));
      MI.addOperand(Source);
    }
  } else if (!Vector && isVectorOperand(Source)) {
    Register Own = create(/*Vector=*/false, Size);
    readFirstLane(Own, Source, getBits(Own));
    Source = use(Own);
  }
  if (Source.isReg())
    replace(MI.getOperand(1), Source);
}

/// The value of a source, once sign changes have moved to the modifiers.
MachineOperand Finisher::foldModifiers(MachineInstr &MI, unsigned Index) {
  const MCInstrDesc &Desc = MI.getDesc();
  MachineOperand &Op = MI.getOperand(Index);
  if (!isFloatSource(Desc.operands()[Index]))
    return trace(Op);
  unsigned Bits = getSourceBits(Desc.operands()[Index]), Own = 0;
  while (const MachineInstr *Def = findDef(Op)) {
    auto [Changed, Flips] = getSignChange(Def->getOpcode());
    if (Changed != Bits || (!Flips && has(Desc, NoMagnitudes)))
      break;
    if (!(Own & Magnitude))
      Own ^= Flips ? Negate : Magnitude;
    replace(Op, Def->getOperand(1));
  }
  MachineOperand Source = trace(Op);
  if (Source.isImm() && Own) {
    uint64_t Sign = uint64_t(1) << (Bits - 1), Value = Source.getImm();
    Value =
        (Own & Magnitude ? Value & ~Sign : Value) ^ (Own & Negate ? Sign : 0);
    replace(Op, MachineOperand::CreateImm(SignExtend64(Value, Bits)));
    return trace(Op);
  }
  MachineOperand &All = MI.getOperand(Desc.getNumOperands() - 1);
  All.setImm(All.getImm() | Own << (Index - Desc.getNumDefs()));
  return Source;
}

void Finisher::foldScalarSources(MachineInstr &MI) {
  bool IsAlu = getUnit(MI.getDesc()) == ScalarALU, HasLiteral = !IsAlu;
  // A buffer's scalar offset is a register from gfx12 on, perhaps null.
  bool OnlyZero = C.Gen == GFX12 && getUnit(MI.getDesc()) == VectorMemory;
  for (auto [Op, Info] : zip(MI.operands(), MI.getDesc().operands())) {
    if (!isSource(Info) || Op.isFI() || Op.isGlobal())
      continue;
    MachineOperand Source = trace(Op);
    unsigned Bits = getSourceBits(Info);
    bool Fits =
        !Source.isImm() ||
        (OnlyZero ? !Source.getImm()
                  : findInlineConstant(Source.getImm(), Bits) ||
                        (Bits == 32 && !std::exchange(HasLiteral, true)));
    if (Fits && !isVectorOperand(Source))
      replace(Op, Source);
    else if (!isScalar(Op))
      replace(Op, use(place(Source, /*Vector=*/false, Bits)));
  }
}

namespace {

/// The scalar registers and the literal that reach a vector instruction.
struct ConstantBus {
  bool isFull() const { return Values.size() >= Limit; }
  bool hasLiteral() const {
    return any_of(Values, [](const MachineOperand &Op) { return Op.isImm(); });
  }
  /// Returns whether there was room.
  bool add(const MachineOperand &Op) {
    if (any_of(Values, [&](const MachineOperand &Old) {
          return Old.isIdenticalTo(Op);
        }))
      return true;
    return !isFull() && (Values.push_back(Op), true);
  }

  unsigned Limit;
  SmallVector<MachineOperand, 2> Values = {};
};

} // namespace

// On gfx9, only the short form has room for a literal, as its first source.
void Finisher::foldVectorSources(MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  unsigned First = Desc.getNumDefs(), Count = Desc.getNumOperands() - 1 - First;
  SmallVector<MachineOperand, 3> Sources;
  for (unsigned I = 0; I != Count; ++I)
    Sources.push_back(foldModifiers(MI, First + I));
  std::optional<Variant> Short =
      findShortForm(getEncoding(MI.getOpcode()), C.Gen);
  bool MayBeShort = Short && !MI.getOperand(First + Count).getImm();

  if (MayBeShort && Count > 1 && isVectorOperand(Sources[0]) &&
      !isVectorOperand(Sources[1])) {
    const Mirroring *Row = findMirror(MI.getOpcode());
    if (Row || Desc.isCommutable()) {
      std::swap(Sources[0], Sources[1]);
      MachineOperand Other = MI.getOperand(First);
      replace(MI.getOperand(First), MI.getOperand(First + 1));
      replace(MI.getOperand(First + 1), Other);
      MI.setDesc(Row ? TII.get(Row->Mirror) : Desc);
    }
  }
  // The short form has its lane masks in vcc.
  if (MayBeShort)
    for (auto [Def, Info] : zip(MI.defs(), Desc.operands()))
      if (isMask(Info))
        MRI.setSimpleHint(Def.getReg(), narrow(VCC));

  ConstantBus Bus = {has(Desc, OneScalar) ? 1 : C.ConstantBus};
  if (Desc.hasImplicitUseOfPhysReg(VCC))
    Bus.add(use(VCC));
  for (unsigned I = Count; I--;) {
    MachineOperand &Op = MI.getOperand(First + I), &Source = Sources[I];
    const MCOperandInfo &Info = Desc.operands()[First + I];
    if (isMask(Info))
      Bus.add(use(Op.getReg()));
    if (!isSource(Info))
      continue;
    unsigned Bits = getSourceBits(Info);
    // Chips disagree on the high half of a packed constant.
    bool IsPacked = Info.OperandType == OPERAND_PACKED,
         SelectsLane = Info.RegClass == SReg32RegClassID;
    if (Source.isImm() &&
        (IsPacked ? Source.getImm() != 0
                  : !findInlineConstant(Source.getImm(), Bits))) {
      bool HasRoom =
          C.Gen != GFX9 ||
          (MayBeShort && I == 0 && First == 1 && Short->Form != VOPC &&
           (Count == 1 || isVectorOperand(MI.getOperand(First + 1))));
      if (HasRoom && Bits != 64 && !IsPacked && !SelectsLane &&
          !Bus.hasLiteral() && Bus.add(Source)) {
        replace(Op, Source);
        continue;
      }
      Source = !Bus.isFull() && isScalar(Op)
                   ? use(Op.getReg(), Op.getSubReg())
                   : use(place(Source, Bus.isFull(), Bits));
    }
    if (isVectorOperand(Source) && SelectsLane)
      Source = use(place(Source, /*Vector=*/false, Bits));
    if (isScalar(Source) && !Bus.add(Source))
      Source = use(place(Source, /*Vector=*/true, Bits));
    replace(Op, Source);
  }
}

void Finisher::foldOperands(MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  if (hasModifiers(Desc))
    foldVectorSources(MI);
  else if (!isMatrix(Desc))
    foldScalarSources(MI);
  for (auto [Op, Info] : zip(MI.operands(), Desc.operands())) {
    if (isSource(Info) || Info.RegClass < 0 ||
        Info.RegClass == EvenVReg32RegClassID || !Op.isReg() || Op.isDef() ||
        Op.getReg().isPhysical())
      continue;
    const TargetRegisterClass &Class = *TRI.getRegClass(Info.RegClass);
    bool Vector = isVectorClass(Class);
    MachineOperand Source = trace(Op);
    if (Source.isReg() && isVector(Source.getReg()) == Vector)
      replace(Op, Source);
    else if (isVector(Op.getReg()) != Vector)
      replace(Op, use(place(Source, Vector, TRI.getRegSizeInBits(Class))));
  }
}
