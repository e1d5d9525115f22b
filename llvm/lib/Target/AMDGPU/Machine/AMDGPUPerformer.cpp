// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Emits the instruction or the inline assembly that a marker names.

#include "AMDGPUFrameLowering.h"
#include "MCTargetDesc/AMDGPUEncoding.h"
#include "Machine/AMDGPUFinisher.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace AMDGPU;

const TargetRegisterClass &Performer::chooseClass(bool Vector, bool Accumulator,
                                                  unsigned Words) {
  AMDGPUFunctionInfo::get(MF).UsesAccumulators |= Accumulator;
  return Accumulator ? *getAccumulatorClass(32 * Words)
                     : *getClass(Vector, 32 * Words);
}

/// Makes one operand of as many arguments as hold \p Words.
Register Performer::gather(Registers &Args, const TargetRegisterClass &Class,
                           unsigned Words) {
  size_t Count = 0;
  for (unsigned Bits = 0; Bits < 32 * Words; ++Count)
    Bits += getBits(Args[Count]);
  Registers Parts = Args.take_front(Count);
  Args = Args.drop_front(Count);
  return Count == 1 ? Parts[0]
                    : emitTuple(MRI.createVirtualRegister(&Class), Parts);
}

void Performer::scatter(Register Tuple, Registers Results) {
  unsigned First = 0;
  for (Register Result : Results) {
    unsigned Words = getBits(Result) / 32;
    copy(Result, Tuple, Results.size() == 1 ? 0 : getSubRegister(First, Words));
    First += Words;
  }
}

// A copy could be coalesced, which would have a scalar load write m0, or would
// keep a value in a register that later passes take to be free.
Register Performer::assign(Register To, Register From) {
  bool IsReserved =
      To.isPhysical() && SReg32RegClass.contains(To) && MRI.isReserved(To);
  return IsReserved ? emit(S_MOV_B32).use(From).def(To) : copy(To, From);
}

int64_t Performer::takeNumber(Registers &Args) const {
  return trace(use(std::exchange(Args, Args.drop_front()).front())).getImm();
}

/// From CDNA2 on a sum may be in either file, and stays in one if that is all
/// the kernel has.
static bool sumsInAccumulators(const AMDGPUFunctionInfo &Info) {
  return Info.AccumulatorLimit > PortableAccumulators;
}

MachineOperand Performer::takeOperand(const MCInstrDesc &Desc, unsigned Index,
                                      Registers &Args) {
  const MCOperandInfo &Info = Desc.operands()[Index];
  if (isTuple(Info)) {
    unsigned Words = takeNumber(Args);
    const TargetRegisterClass &Class =
        chooseClass(/*Vector=*/true,
                    isMatrix(Desc) && Index == Matrix::C &&
                        sumsInAccumulators(AMDGPUFunctionInfo::get(MF)),
                    Words);
    return use(copy(&Class, gather(Args, Class, Words)));
  }
  if (Info.RegClass < 0)
    return MachineOperand::CreateImm(takeNumber(Args));
  const TargetRegisterClass &Class = *TII.getRegClass(Desc, Index, &TRI, MF);
  Register Value =
      gather(Args, *getClass(isVectorClass(Class), TRI.getRegSizeInBits(Class)),
             TRI.getRegSizeInBits(Class) / 32);
  if (has(Desc, ThroughM0) && Index + 1 == Desc.getNumOperands()) {
    MachineOperand Known = trace(use(Value));
    return Known.isImm() && findInlineConstant(Known.getImm(), 32) &&
                   Desc.getOpcode() != S_BARRIER_INIT
               ? Known
               : use(assign(M0, Value));
  }
  return use(&Class == &EvenVReg32RegClass ? copy(&Class, Value) : Value);
}

/// Inserts an instruction whose one result has the words of several.
void Performer::defineTuple(isel::PendingInstr &Pending,
                            const MCInstrDesc &Desc, Register Tied,
                            Registers Results) {
  unsigned Bits = 0;
  for (Register Result : Results)
    Bits += getBits(Result);
  Register Tuple = Tied ? MRI.cloneVirtualRegister(Tied)
                        : create(hasVectorResults(Desc.getOpcode()), Bits);
  MachineInstr *MI = Pending.insert({Tuple});
  scatter(Tuple, Results);
  // An access that faults writes only the word that says so, and one that does
  // not may leave that.
  int Faults = getEncoding(Desc.getOpcode()).find(Field::Faults);
  if (Faults < 0 || !MI->getOperand(Faults).getImm())
    return;
  setInsertPoint(*MI);
  SmallVector<Register, 5> Zeros(Results.size(), emitWord(0));
  MI->addOperand(MachineOperand::CreateReg(
      emitTuple(MRI.cloneVirtualRegister(Tuple), Zeros), /*isDef=*/false,
      /*isImp=*/true));
  MI->tieOperands(0, MI->getNumOperands() - 1);
}

// Arguments fill the operands, then an implicit register, then the operands
// that are optional.
void Performer::emitInstruction(const MCInstrDesc &Desc, Registers Args,
                                Registers Results) {
  isel::PendingInstr Pending = emit(Desc.getOpcode());
  Register Tied;
  for (unsigned I = Desc.getNumDefs(); I != Desc.getNumOperands(); ++I) {
    if (Desc.operands()[I].isPredicate() &&
        (Args.empty() || !Desc.implicit_uses().empty()))
      break;
    MachineOperand Op = takeOperand(Desc, I, Args);
    if (isTuple(Desc.operands()[I]) &&
        Desc.getOperandConstraint(I, MCOI::TIED_TO) == 0)
      Tied = Op.getReg();
    (void)Pending.add(Op);
  }
  bool ReadsVCC = Desc.hasImplicitUseOfPhysReg(VCC);
  if (!Args.empty())
    assign(ReadsVCC ? narrow(VCC) : MCRegister(Desc.implicit_uses()[0]),
           Args[0]);

  if (Results.size() == Desc.getNumDefs() &&
      (Results.empty() || Desc.operands()[0].RegClass >= 0)) {
    MachineInstr *MI = Pending.insert(Results);
    if (ReadsVCC)
      MI->getOperand(Desc.getNumOperands()).setReg(narrow(VCC));
  } else if (Desc.getNumDefs()) {
    defineTuple(Pending, Desc, Tied, Results);
  } else {
    // A barrier leaves scc alone if the work-group has one wave.
    emit(S_CMP_EQ_U32).imm(0).imm(0).insert();
    Pending.insert();
    emitOnMasks(S_CSELECT_MASK).imm(-1).imm(0).def(Results[0]);
  }
}

void Performer::emitAssembly(Registers Args, Registers Results) {
  const MDNode *Source = MF.getFunction()
                             .getParent()
                             ->getNamedMetadata(AssemblyTexts)
                             ->getOperand(takeNumber(Args));
  MachineInstrBuilder Asm = BuildMI(MF, Loc, TII.get(INLINEASM));
  Asm.addExternalSymbol(MF.createExternalSymbolName(
      cast<MDString>(Source->getOperand(0))->getString()));
  Asm.addImm(takeNumber(Args));

  // The index of each output's register among the operands, and its words.
  SmallVector<std::pair<unsigned, unsigned>, 4> Outputs;
  while (!Args.empty()) {
    auto Operand = bit_cast<AsmOperand>(uint32_t(takeNumber(Args)));
    InlineAsm::Flag Flag(InlineAsm::Kind(Operand.Kind), 1);
    if (Flag.isImmKind()) {
      Asm.addImm(Flag).addImm(takeNumber(Args));
      continue;
    }
    const TargetRegisterClass &Class =
        chooseClass(Operand.IsVector, Operand.IsAccumulator,
                    std::max<unsigned>(Operand.Words, 1));
    Register Reg =
        Operand.Reg ? Register(Operand.Reg) : MRI.createVirtualRegister(&Class);
    if (Operand.Tied)
      Flag.setMatchingOp(Operand.Tied - 1);
    else if (Reg.isVirtual())
      Flag.setRegClass(MRI.getRegClass(Reg)->getID());
    Asm.addImm(Flag);
    if (Flag.isRegUseKind()) {
      Asm.addReg(assign(Reg, gather(Args, Class, Operand.Words)));
      if (Operand.Tied)
        Asm->tieOperands(Outputs[Operand.Tied - 1].first,
                         Asm->getNumOperands() - 1);
      continue;
    }
    if (!Flag.isClobberKind())
      Outputs.emplace_back(Asm->getNumOperands(), unsigned(Operand.Words));
    Asm.addReg(
        Reg,
        RegState::Define | (Flag.isRegDefKind() ? 0 : RegState::EarlyClobber) |
            (Flag.isClobberKind() ? RegState::Implicit | RegState::Dead : 0));
  }
  for (size_t Left = findKeptWords(*Asm, MF).size(); Left; --Left)
    Asm.addImm(InlineAsm::Flag(InlineAsm::Kind::RegDefEarlyClobber, 1))
        .addDef(create(/*Vector=*/false, 32), RegState::EarlyClobber);
  if (const auto *Place = cast_or_null<MDNode>(Source->getOperand(1)))
    Asm.addMetadata(Place);
  MBB->insert(InsertPt, Asm);
  MF.setHasInlineAsm(true);

  for (auto [Index, Words] : Outputs) {
    Register Reg = Asm.getReg(Index);
    scatter(
        Reg.isVirtual()
            ? Reg
            : copy(&chooseClass(isVector(Reg), isAccumulator(Reg), Words), Reg),
        Results.take_front(Words));
    Results = Results.drop_front(Words);
  }
}
