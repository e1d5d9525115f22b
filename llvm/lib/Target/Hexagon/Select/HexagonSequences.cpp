// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands the pseudos that stand for a fixed sequence on virtual registers.
// Whichever selector made them, this happens straight after it.

#include "HexagonISelLowering.h"
#include "HexagonRegisterInfo.h"
#include "MCTargetDesc/HexagonForms.h"
#include "Machine/HexagonBuilder.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"

using namespace llvm;
using namespace llvm::Hexagon;

namespace {
/// HexagonBuiltins.td explains it.
struct Wrapper {
  unsigned Outer, Inner, Then;
  bool SetsStart;
};

#define GET_Wrappers_IMPL
#include "HexagonGenTables.inc"
} // namespace

static Register half(HexagonBuilder &B, Register Pair, unsigned Index) {
  return B.copy(&IntRegsRegClass, Pair, Index);
}

static const MachineInstr *findDef(Register Reg,
                                   const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  while (Def->isFullCopy() && Def->getOperand(1).getReg().isVirtual())
    Def = MRI.getVRegDef(Def->getOperand(1).getReg());
  return Def;
}

static Register lowWord(HexagonBuilder &B, Register Pair,
                        MachineRegisterInfo &MRI) {
  const MachineInstr *Def = findDef(Pair, MRI);
  if (Def->getOpcode() != SXTW && Def->getOpcode() != COMBINEir)
    return half(B, Pair, sub_lo);
  const MachineOperand &Word = Def->getOperand(1);
  MRI.clearKillFlags(Word.getReg());
  return half(B, Word.getReg(), Word.getSubReg());
}

/// Whether \p Pair is a word that has been extended so.
static bool isExtension(Register Pair, bool Signed,
                        const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = findDef(Pair, MRI);
  if (Def->getOpcode() == CONST64)
    return Signed ? isInt<32>(Def->getOperand(1).getImm())
                  : isUInt<32>(Def->getOperand(1).getImm());
  return Signed ? Def->getOpcode() == SXTW
                : Def->getOpcode() == COMBINEir && Def->getOperand(2).isImm() &&
                      !Def->getOperand(2).getImm();
}

static Register multiplyPairs(HexagonBuilder &B, Register L, Register R,
                              MachineRegisterInfo &MRI) {
  Register LowL = lowWord(B, L, MRI), LowR = lowWord(B, R, MRI);
  if (isExtension(L, true, MRI) && isExtension(R, true, MRI))
    return B.emit(MPY).use(LowL).use(LowR).def();
  Register Product = B.emit(MPYU).use(LowL).use(LowR).def(), High;
  for (auto [Low, Other] : {std::pair(LowL, R), std::pair(LowR, L)})
    if (!isExtension(Other, false, MRI))
      High = B.emit(ADD_MPYI)
                 .use(High ? High : half(B, Product, sub_hi))
                 .use(Low)
                 .use(half(B, Other, sub_hi))
                 .def();
  if (!High)
    return Product;
  return B.emit(INSERT_SUBREG)
      .use(Product)
      .use(High)
      .imm(sub_hi)
      .def(B.createLike(Product));
}

// dfmpyfix scales a subnormal operand into range, and the rest sum the partial
// products, of which the last rounds.
static Register multiplyDoubles(HexagonBuilder &B, Register L, Register R) {
  Register X = B.emit(DFMPYFIX).use(L).use(R).def();
  Register Y = B.emit(DFMPYFIX).use(R).use(L).def();
  Register Sum = B.emit(DFMPYLL).use(X).use(Y).def();
  Sum = B.emit(DFMPYLH).use(Sum).use(X).use(Y).def();
  Sum = B.emit(DFMPYLH).use(Sum).use(Y).use(X).def();
  return B.emit(DFMPYHH).use(Sum).use(X).use(Y).def();
}

/// Four bytes, by the instruction for eight.
static Register applyToBytes(HexagonBuilder &B, unsigned Opcode, Register L,
                             Register R) {
  L = B.emit(COMBINEir).use(L).imm(0).def();
  R = B.emit(COMBINEir).use(R).imm(0).def();
  return half(B, B.emit(Opcode).use(L).use(R).def(), sub_lo);
}

static Register findSymbol(HexagonBuilder &B, const MachineOperand &Symbol,
                           MachineFunction &MF) {
  auto ThreadPointer = [&] { return B.emit(THREAD_POINTER).use(UGP).def(); };
  unsigned Access = Symbol.getTargetFlags();
  if (Access == isel::ThreadOffset)
    return B.emit(ADDi).use(ThreadPointer()).add(Symbol).def();

  Register Table = B.emit(ADDPC)
                       .add(MachineOperand::CreateES("_GLOBAL_OFFSET_TABLE_",
                                                     isel::PCRelative))
                       .def();
  if (Access == isel::ThreadDescriptor)
    return B.emit(ADDi).use(Table).add(Symbol).def();
  auto Constant = MachineMemOperand::MOLoad | MachineMemOperand::MOInvariant |
                  MachineMemOperand::MODereferenceable;
  Register Entry =
      B.emit(LOADW_offset)
          .use(Table)
          .add(Symbol)
          .mem(MF.getMachineMemOperand(MachinePointerInfo::getGOT(MF), Constant,
                                       4, Align(4)))
          .def();
  return Access == isel::ThroughGOT
             ? Entry
             : B.emit(ADD).use(ThreadPointer()).use(Entry).def();
}

/// Puts a word in both halves where \p Opcode takes a pair.
static Register applyToHalf(HexagonBuilder &B, const MachineInstr &MI,
                            unsigned Opcode) {
  SmallVector<Register, 3> Inputs;
  for (unsigned I = 1; I != MI.getNumExplicitOperands(); ++I) {
    Register Reg = MI.getOperand(I).getReg();
    bool Fits = MI.getDesc().operands()[I].RegClass ==
                getDesc(Opcode).operands()[I].RegClass;
    Inputs.push_back(Fits ? Reg : B.emit(COMBINE).use(Reg).use(Reg).def());
  }
  isel::PendingInstr Inner = B.emit(Opcode);
  for (Register Reg : Inputs)
    (void)Inner.use(Reg);
  return Inner.def();
}

/// HexagonInstrModified.td has the pseudo's operands.
static void accessAndStep(HexagonBuilder &B, const MachineInstr &MI,
                          const Wrapper &Row) {
  unsigned Results = MI.getNumExplicitDefs();
  auto Input = [&](unsigned Index) {
    return MI.getOperand(Results + Index).getReg();
  };
  const Form &F = getForm(Row.Inner);
  B.emit(TFRRC).use(Input(1)).def(C6);
  if (Row.SetsStart)
    B.emit(TFRRC).use(Input(2)).def(C12);
  isel::PendingInstr Pending = B.emit(Row.Inner).use(Input(0));
  if (F.find('i') >= 0)
    (void)Pending.imm(MI.getOperand(Results + 3).getImm());
  if (F.find('v') >= 0)
    (void)Pending.use(Input(4));
  MachineInstrBuilder Access = Pending.insert();
  B.copy(MI.getOperand(Results - 1).getReg(), Access.getReg(F.find('x')));
  if (Results == 2)
    B.copy(MI.getOperand(0).getReg(), Access.getReg(0));
  if (Row.Then)
    B.emit(Row.Then).use(Input(4)).imm(0).use(Access.getReg(0)).insert();
}

static Register expand(HexagonBuilder &B, MachineInstr &MI) {
  if (MI.getOpcode() == ADDRESS)
    return findSymbol(B, MI.getOperand(1), *MI.getMF());
  if (MI.getOpcode() == VLOW || MI.getOpcode() == VHIGH)
    return B.copy(&VectorRegsRegClass, MI.getOperand(1).getReg(),
                  MI.getOpcode() == VLOW ? vsub_lo : vsub_hi);
  Register L = MI.getOperand(1).getReg(), R = MI.getOperand(2).getReg();
  switch (MI.getOpcode()) {
  case VJOIN:
    return B.join(&VectorPairsRegClass, {R, L}, {vsub_lo, vsub_hi});
  case MUL64:
    return multiplyPairs(B, L, R, MI.getMF()->getRegInfo());
  case DFMPY:
    return multiplyDoubles(B, L, R);
  default:
    return applyToBytes(B, MI.getOpcode() == VADDB32 ? VADDB : VSUBB, L, R);
  }
}

MachineBasicBlock *HexagonTargetLowering::EmitInstrWithCustomInserter(
    MachineInstr &MI, MachineBasicBlock *MBB) const {
  HexagonBuilder B(MI);
  const Wrapper *Row = findWrapper(MI.getOpcode());
  if (Row && MI.mayLoad())
    accessAndStep(B, MI, *Row);
  else
    B.copy(MI.getOperand(0).getReg(),
           Row ? applyToHalf(B, MI, Row->Inner) : expand(B, MI));
  MI.eraseFromParent();
  return MBB;
}
