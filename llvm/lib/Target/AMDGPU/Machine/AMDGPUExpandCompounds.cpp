// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands the pseudos that selectors use for conditions on the scalar unit, for
// 64-bit operations, and for sign changes. A half that is a constant often
// needs no instruction.

#include "Machine/AMDGPUFinisher.h"
#include "llvm/CodeGen/ISDOpcodes.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace AMDGPU;

static MachineOperand number(int64_t Value) {
  return MachineOperand::CreateImm(Value);
}

static bool equals(const MachineOperand &Op, int64_t Value) {
  return Op.isImm() && Op.getImm() == Value;
}

/// Sets scc from a mask on which all active lanes agree.
void Finisher::setCondition(const MachineOperand &Mask) {
  const MachineInstr *Def = findDef(Mask);
  if (Def && Def->getOpcode() == S_COMPARE)
    emit(Def->getOperand(1).getImm())
        .add(trace(Def->getOperand(2)))
        .add(trace(Def->getOperand(3)))
        .insert();
  else
    emitOnMasks(S_AND_MASK).use(Mask.getReg()).use(Exec).insert();
}

bool Finisher::expandCondition(MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case BRANCH_IF:
    if (!isMarkedUniform(*MBB->getBasicBlock()->getTerminator()))
      return false;
    setCondition(MI.getOperand(1));
    return emit(S_CBRANCH_SCC1).add(MI.getOperand(0)).insert();
  case S_SELECT32:
  case S_SELECT64:
    setCondition(MI.getOperand(3));
    return emit(MI.getOpcode() == S_SELECT32 ? S_CSELECT_B32 : S_CSELECT_B64)
        .add(MI.getOperand(2))
        .add(MI.getOperand(1))
        .def(MI.getOperand(0).getReg());
  default:
    return false;
  }
}

/// A 32-bit operation, or what it is known to give.
MachineOperand Finisher::compute(bool Vector, unsigned Node,
                                 const MachineOperand &L,
                                 const MachineOperand &R) {
  bool IsShift = Node == ISD::SHL || Node == ISD::SRL || Node == ISD::SRA;
  if (!IsShift && L.isImm() && !R.isImm())
    return compute(Vector, Node, R, L);
  bool IsProduct = Node == ISD::MUL || Node == ISD::MULHU || Node == ISD::MULHS;
  if (equals(R, 0))
    return IsProduct || Node == ISD::AND ? R : L;
  if (equals(R, -1) && Node == ISD::AND)
    return L;
  if (Node == ISD::MUL && R.isImm() && isPowerOf2_32(R.getImm()))
    return compute(Vector, ISD::SHL, L, number(Log2_32(R.getImm())));
  const Operation &Row = *findOperation(Node, MVT::i32, MVT::i32);
  bool Swaps = Vector && Row.Reversed;
  return use(emit(Vector ? Row.Vector : Row.Scalar)
                 .add(Swaps ? R : L)
                 .add(Swaps ? L : R)
                 .def());
}

void Finisher::join(Register Result, const MachineOperand &Low,
                    const MachineOperand &High) {
  auto Whole = [&](const MachineOperand &Op) {
    return place(Op, isVectorOperand(Op), 32);
  };
  emitTuple(Result, {Whole(Low), Whole(High)});
}

void Finisher::expandHalves(MachineInstr &MI, const Halving &Row) {
  SmallVector<MachineOperand, 2> Halves;
  Register Carry =
      MI.getOpcode() == V_SELECT64 ? MI.getOperand(3).getReg() : Register();
  unsigned Logic = Row.Low == V_AND_B32   ? ISD::AND
                   : Row.Low == V_OR_B32  ? ISD::OR
                   : Row.Low == V_XOR_B32 ? ISD::XOR
                                          : ISD::DELETED_NODE;
  for (auto [Which, Opcode] : {std::pair(0, Row.Low), std::pair(1, Row.High)}) {
    MachineOperand L = getHalf(MI.getOperand(1), Which),
                   R = getHalf(MI.getOperand(2), Which);
    if (Logic) {
      Halves.push_back(compute(/*Vector=*/true, Logic, L, R));
      continue;
    }
    isel::PendingInstr Pending = emit(Opcode);
    (void)Pending.add(L).add(R);
    MachineInstrBuilder Half = (Carry ? Pending.use(Carry) : Pending).insert();
    Halves.push_back(use(Half.getReg(0)));
    if (Half->getNumExplicitDefs() == 2)
      Carry = Half.getReg(1);
  }
  join(MI.getOperand(0).getReg(), Halves[0], Halves[1]);
}

bool Finisher::isSignOf(const MachineOperand &High,
                        const MachineOperand &Low) const {
  if (Low.isImm())
    return equals(High, Low.getImm() >> 31);
  const MachineInstr *Def = findDef(High);
  if (!Def || !is_contained({S_ASHR_I32, V_ASHRREV_I32}, Def->getOpcode()))
    return false;
  bool Swaps = Def->getOpcode() == V_ASHRREV_I32;
  return trace(Def->getOperand(1 + Swaps)).isIdenticalTo(Low) &&
         equals(trace(Def->getOperand(2 - Swaps)), 31);
}

bool Finisher::expandProduct(MachineInstr &MI) {
  Register Result = MI.getOperand(0).getReg();
  bool Vector = isVector(Result);
  MachineOperand L = trace(MI.getOperand(1)), R = trace(MI.getOperand(2));
  if (L.isImm())
    std::swap(L, R);
  bool IsScaling = L.isReg() && R.isImm() && isPowerOf2_64(R.getImm());
  if (getBits(Result) == 32) {
    if (IsScaling)
      copy(Result, place(compute(Vector, ISD::MUL, L, R), Vector, 32));
    return IsScaling;
  }
  if (IsScaling)
    return emitOperation(
        Result, *findOperation(ISD::SHL, MVT::i64, MVT::i64),
        {place(L, isVectorOperand(L), 64), emitWord(Log2_64(R.getImm()))});
  MachineOperand LowL = getHalf(L, 0), HighL = getHalf(L, 1),
                 LowR = getHalf(R, 0), HighR = getHalf(R, 1);
  bool Signed = isSignOf(HighL, LowL) && isSignOf(HighR, LowR);
  MachineOperand High =
      compute(Vector, Signed ? ISD::MULHS : ISD::MULHU, LowL, LowR);
  if (!Signed)
    for (auto [X, Y] : {std::pair(&LowL, &HighR), std::pair(&LowR, &HighL)})
      High = compute(Vector, ISD::ADD, High, compute(Vector, ISD::MUL, *X, *Y));
  join(Result, compute(Vector, ISD::MUL, LowL, LowR), High);
  return true;
}

/// A shift by a word or more moves one half.
bool Finisher::expandShift(MachineInstr &MI, unsigned Node) {
  Register Result = MI.getOperand(0).getReg();
  bool Vector = isVector(Result);
  MachineOperand By = trace(MI.getOperand(2 - Vector));
  if (!By.isImm() || !(By.getImm() & 32))
    return false;
  MachineOperand Half = getHalf(MI.getOperand(1 + Vector), Node != ISD::SHL);
  MachineOperand Moved = compute(Vector, Node, Half, number(By.getImm() & 31));
  if (Node == ISD::SHL)
    join(Result, number(0), Moved);
  else
    join(Result, Moved,
         Node == ISD::SRL ? number(0)
                          : compute(Vector, Node, Half, number(31)));
  return true;
}

bool Finisher::expandCompound(MachineInstr &MI) {
  auto Result = [&] { return MI.getOperand(0).getReg(); };
  switch (MI.getOpcode()) {
  case S_COMPARE:
    setCondition(use(Result()));
    return emitOnMasks(S_CSELECT_MASK).imm(-1).imm(0).def(Result());
  case BALLOT:
    return emitOnMasks(S_AND_MASK)
        .add(MI.getOperand(1))
        .use(Exec)
        .def(Result());
  case S_AND_MASK:
  case S_ANDN2_MASK:
  case S_OR_MASK:
  case S_XOR_MASK:
    return emitOnMasks(MI.getOpcode())
        .add(MI.getOperand(1))
        .add(MI.getOperand(2))
        .def(Result());
  case V_POPCOUNT:
    return emit(V_BCNT_U32_B32).add(MI.getOperand(1)).imm(0).def(Result());
  case V_READFIRSTLANE_B32:
    return !isVectorOperand(trace(MI.getOperand(1))) &&
           copy(Result(), MI.getOperand(1).getReg(),
                MI.getOperand(1).getSubReg());
  case SYMBOL: {
    const GlobalValue *Global = MI.getOperand(1).getGlobal();
    isel::SymbolAccess How = isel::getSymbolAccess(Global, MF.getTarget());
    Register Address =
        emit(PC_RELATIVE).add(MachineOperand::CreateGA(Global, 0, How)).def();
    return How == isel::ThroughGOT
               ? emit(S_LOAD_DWORDX2).use(Address).def(Result())
               : copy(Result(), Address);
  }
  case S_MUL_I32:
  case V_MUL_LO_U32:
  case S_MUL64:
  case V_MUL64:
    return expandProduct(MI);
  case S_LSHL_B64:
  case V_LSHLREV_B64:
    return expandShift(MI, ISD::SHL);
  case S_LSHR_B64:
  case V_LSHRREV_B64:
    return expandShift(MI, ISD::SRL);
  case S_ASHR_I64:
  case V_ASHRREV_I64:
    return expandShift(MI, ISD::SRA);
  default:
    const Halving *Row = MI.isPseudo() ? findHalves(MI.getOpcode()) : nullptr;
    if (Row)
      expandHalves(MI, *Row);
    return Row;
  }
}

std::pair<unsigned, bool> AMDGPU::getSignChange(unsigned Opcode) {
  bool Flips = is_contained({V_NEG_F16, V_NEG_F32, V_NEG_F64}, Opcode);
  if (!Flips && !is_contained({V_ABS_F16, V_ABS_F32, V_ABS_F64}, Opcode))
    return {0, false};
  return {getSourceBits(getDesc(Opcode).operands()[1]), Flips};
}

bool Finisher::expandSign(MachineInstr &MI) {
  auto [Bits, Flips] = getSignChange(MI.getOpcode());
  if (!Bits)
    return false;
  Register Result = MI.getOperand(0).getReg();
  const MachineOperand &Source = MI.getOperand(1);
  uint32_t Sign = Bits == 16 ? 0x8000 : 0x80000000;
  Register Top = emit(Flips ? V_XOR_B32 : V_AND_B32)
                     .imm(int32_t(Flips ? Sign : Sign - 1))
                     .add(Bits == 64 ? getHalf(Source, 1) : trace(Source))
                     .def(Bits == 64 ? Register() : Result);
  if (Bits == 64)
    join(Result, getHalf(Source, 0), use(Top));
  return true;
}
