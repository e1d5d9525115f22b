// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's selector. A register's bank and type give its class. Arithmetic,
// conversions and branches then come from the imported patterns.

#include "SPIRV.h"
#include "SPIRVSelectionRules.h"
#include "SPIRVSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutorImpl.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"

#define DEBUG_TYPE "spirv-isel"

using namespace llvm;
using namespace TargetOpcode;

#define GET_REGBANK_DECLARATIONS
#include "SPIRVGenRegisterBank.inc"

namespace {

#define GET_GLOBALISEL_PREDICATE_BITSET
#include "SPIRVGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATE_BITSET

class SPIRVInstructionSelector final : public InstructionSelector {
public:
  explicit SPIRVInstructionSelector(const SPIRVSubtarget &ST);

  static const char *getName() { return DEBUG_TYPE; }
  bool select(MachineInstr &MI) override;

private:
  bool selectImpl(MachineInstr &I, CodeGenCoverage &CoverageInfo) const;
  const TargetRegisterClass *giveClass(Register Reg);
  bool become(MachineInstr &MI, unsigned Opcode);
  bool selectPhi(MachineInstr &MI);
  SPIRV::Emitter::Lane getLane(const MachineInstr &MI);
  bool emitReplacement(MachineInstr &MI);

  const SPIRVSubtarget &STI;
  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  const RegisterBankInfo &RBI;

#define GET_GLOBALISEL_PREDICATES_DECL
#define GET_GLOBALISEL_TEMPORARIES_DECL
#include "SPIRVGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_DECL
#undef GET_GLOBALISEL_TEMPORARIES_DECL
};

} // namespace

#define GET_GLOBALISEL_IMPL
#include "SPIRVGenGlobalISel.inc"
#undef GET_GLOBALISEL_IMPL

SPIRVInstructionSelector::SPIRVInstructionSelector(const SPIRVSubtarget &ST)
    : STI(ST), TII(*ST.getInstrInfo()), TRI(*ST.getRegisterInfo()),
      RBI(*ST.getRegBankInfo()),
#define GET_GLOBALISEL_PREDICATES_INIT
#include "SPIRVGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_INIT
#define GET_GLOBALISEL_TEMPORARIES_INIT
#include "SPIRVGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_INIT
{
}

static Register reg(const MachineInstr &MI, unsigned Index) {
  return MI.getOperand(Index).getReg();
}

/// A pointer becomes the integer that the patterns know.
const TargetRegisterClass *SPIRVInstructionSelector::giveClass(Register Reg) {
  MachineRegisterInfo &MRI = MF->getRegInfo();
  if (const RegisterBank *Bank = MRI.getRegBankOrNull(Reg)) {
    LLT Ty = MRI.getType(Reg);
    if (Ty.isPointer())
      MRI.setType(Reg, LLT::scalar(Ty.getSizeInBits()));
    unsigned Bits = Ty.getScalarSizeInBits();
    MVT VT = Bank->getID() == SPIRV::FloatRegBankID
                 ? MVT::getFloatingPointVT(Bits)
                 : MVT::getIntegerVT(Bits);
    if (Ty.isVector())
      VT = MVT::getVectorVT(VT, Ty.getNumElements());
    MRI.setRegClass(Reg, STI.getTargetLowering()->getRegClassFor(VT));
  }
  return MRI.getRegClassOrNull(Reg);
}

/// For an instruction whose operands are already those of \p Opcode.
bool SPIRVInstructionSelector::become(MachineInstr &MI, unsigned Opcode) {
  MI.setDesc(TII.get(Opcode));
  return constrainSelectedInstRegOperands(MI, TII, TRI, RBI);
}

// An input from the other bank is cast at the end of its predecessor.
bool SPIRVInstructionSelector::selectPhi(MachineInstr &MI) {
  const TargetRegisterClass *Class = giveClass(reg(MI, 0));
  SPIRV::Emitter Emitter(*MF);
  for (unsigned I = 1; I != MI.getNumOperands(); I += 2) {
    if (giveClass(reg(MI, I)) == Class)
      continue;
    MachineBasicBlock &From = *MI.getOperand(I + 1).getMBB();
    Emitter.setInsertPoint(From, From.getFirstTerminatorForward());
    MI.getOperand(I).setReg(Emitter.copy(Class, reg(MI, I)));
  }
  MI.setDesc(TII.get(PHI));
  return true;
}

SPIRV::Emitter::Lane SPIRVInstructionSelector::getLane(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MF->getRegInfo();
  Register Index = reg(MI, MI.getNumOperands() - 1);
  std::optional<APInt> Known = getIConstantVRegVal(Index, MRI);
  if (Known && Known->ult(MRI.getType(reg(MI, 1)).getNumElements()))
    return Known->getZExtValue();
  return Index;
}

/// Emits an instruction whose operands differ from those of \p MI.
bool SPIRVInstructionSelector::emitReplacement(MachineInstr &MI) {
  SPIRV::Emitter Emitter(*MF);
  Emitter.setInsertPoint(MI);
  switch (MI.getOpcode()) {
  case G_CONSTANT:
  case G_FCONSTANT: {
    const MachineOperand &Op = MI.getOperand(1);
    APInt Bits = Op.isCImm() ? Op.getCImm()->getValue()
                             : Op.getFPImm()->getValue().bitcastToAPInt();
    return Emitter.emit(SPIRV::CONSTANT)
        .imm(Bits.getZExtValue())
        .def(reg(MI, 0));
  }
  case G_ICMP:
  case G_FCMP:
    return Emitter.emitCompare(reg(MI, 0), cast<GAnyCmp>(MI).getCond(),
                               reg(MI, 2), reg(MI, 3));
  case G_EXTRACT_VECTOR_ELT:
    return Emitter.emitExtract(reg(MI, 0), reg(MI, 1), getLane(MI));
  case G_INSERT_VECTOR_ELT:
    return Emitter.emitInsert(reg(MI, 0), reg(MI, 1), reg(MI, 2), getLane(MI));
  case G_SHUFFLE_VECTOR:
    return Emitter.emitShuffle(reg(MI, 0), reg(MI, 1), reg(MI, 2),
                               MI.getOperand(3).getShuffleMask());
  case G_STORE:
    return Emitter
        .emit(cast<GStore>(MI).isAtomic() ? SPIRV::OpAtomicStore
                                          : SPIRV::OpStore)
        .use(reg(MI, 1))
        .use(reg(MI, 0))
        .mem(MI.memoperands()[0])
        .insert();
  case G_ATOMIC_CMPXCHG:
    return Emitter.emit(SPIRV::OpAtomicCompareExchange)
        .use(reg(MI, 1))
        .use(reg(MI, 3))
        .use(reg(MI, 2))
        .mem(MI.memoperands()[0])
        .def(reg(MI, 0));
  case G_BRJT:
    return Emitter.emit(SPIRV::TABLE_JUMP)
        .use(reg(MI, 2))
        .add(MI.getOperand(1))
        .insert();
  default:
    return false;
  }
}

bool SPIRVInstructionSelector::select(MachineInstr &MI) {
  for (const MachineOperand &Op : MI.operands())
    if (Op.isReg() && Op.getReg())
      giveClass(Op.getReg());
  if (!isPreISelGenericOpcode(MI.getOpcode()))
    return true;

  auto SizeOf = [&](unsigned Index) {
    return MF->getRegInfo().getType(reg(MI, Index)).getSizeInBits();
  };
  switch (MI.getOpcode()) {
  case G_PHI:
    return selectPhi(MI);
  case G_IMPLICIT_DEF:
    MI.setDesc(TII.get(IMPLICIT_DEF));
    return true;
  case G_INTTOPTR:
  case G_PTRTOINT:
    if (SizeOf(0) != SizeOf(1))
      return become(MI, SPIRV::getResize(SizeOf(1), SizeOf(0)));
    [[fallthrough]];
  case G_FREEZE:
    MI.setDesc(TII.get(COPY));
    return true;
  case G_PTR_ADD:
    MI.setDesc(TII.get(G_ADD));
    break;
  case G_BITCAST:
    return become(MI, SPIRV::OpBitcast);
  case G_GLOBAL_VALUE:
    return become(MI, SPIRV::SYMBOL);
  case G_FRAME_INDEX:
    return become(MI, SPIRV::SLOT);
  case G_SELECT:
    return become(MI, SPIRV::OpSelect);
  case G_BUILD_VECTOR:
    return become(MI, SPIRV::OpCompositeConstruct);
  case G_LOAD:
    return become(MI, cast<GLoad>(MI).isAtomic() ? SPIRV::OpAtomicLoad
                                                 : SPIRV::OpLoad);
  case G_FENCE:
    return become(MI, SPIRV::FENCE);
  default:
    if (const auto *Update = SPIRV::findAtomicUpdate(
            &SPIRV::AtomicUpdate::GenericOpcode, MI.getOpcode()))
      return become(MI, Update->Opcode);
  }
  if (!emitReplacement(MI))
    return selectImpl(MI, *CoverageInfo);
  MI.eraseFromParent();
  return true;
}

std::unique_ptr<InstructionSelector>
llvm::createSPIRVInstructionSelector(const SPIRVSubtarget &ST) {
  return std::make_unique<SPIRVInstructionSelector>(ST);
}
