// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's selector. A register's bank and type give its class. Arithmetic,
// conversions and branches then come from the imported patterns.

#include "SPIRVSubtarget.h"
#include "Select/SPIRVSelectionRules.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutorImpl.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/ISelCommon/Select/InstructionSelectorBase.h"

#define DEBUG_TYPE "spirv-isel"

using namespace llvm;
using namespace TargetOpcode;

#define GET_REGBANK_DECLARATIONS
#include "SPIRVGenRegisterBank.inc"

namespace {

#define GET_GLOBALISEL_PREDICATE_BITSET
#include "SPIRVGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATE_BITSET

class SPIRVInstructionSelector final : public isel::InstructionSelectorBase {
public:
  explicit SPIRVInstructionSelector(const SPIRVSubtarget &ST);

  static const char *getName() { return DEBUG_TYPE; }

private:
  isel::InstrBuilder &createBuilder() override { return B.emplace(*MF); }
  bool selectGeneric(MachineInstr &MI) override;
  bool selectImpl(MachineInstr &I,
                  CodeGenCoverage &CoverageInfo) const override;
  bool become(MachineInstr &MI, unsigned Opcode);
  bool selectPhi(MachineInstr &MI);
  SPIRV::Emitter::Lane getLane(const MachineInstr &MI);
  bool emitReplacement(MachineInstr &MI);

  const SPIRVSubtarget &STI;
  std::optional<SPIRV::Emitter> B;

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
    : InstructionSelectorBase(ST), STI(ST),
#define GET_GLOBALISEL_PREDICATES_INIT
#include "SPIRVGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_INIT
#define GET_GLOBALISEL_TEMPORARIES_INIT
#include "SPIRVGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_INIT
{
}

/// For an instruction whose operands are already those of \p Opcode.
bool SPIRVInstructionSelector::become(MachineInstr &MI, unsigned Opcode) {
  MI.setDesc(TII.get(Opcode));
  return constrainSelectedInstRegOperands(MI, TII, TRI, RBI);
}

// An input from the other bank is cast at the end of its predecessor.
bool SPIRVInstructionSelector::selectPhi(MachineInstr &MI) {
  const TargetRegisterClass *Class = MRI->getRegClass(reg(MI, 0));
  for (unsigned I = 1; I != MI.getNumOperands(); I += 2) {
    if (MRI->getRegClass(reg(MI, I)) == Class)
      continue;
    MachineBasicBlock &From = *MI.getOperand(I + 1).getMBB();
    B->setInsertPoint(From, From.getFirstTerminatorForward());
    MI.getOperand(I).setReg(B->copy(Class, reg(MI, I)));
  }
  return becomeCopyLike(MI, PHI);
}

SPIRV::Emitter::Lane SPIRVInstructionSelector::getLane(const MachineInstr &MI) {
  Register Index = reg(MI, MI.getNumOperands() - 1);
  std::optional<APInt> Known = getIConstantVRegVal(Index, *MRI);
  if (Known && Known->ult(MRI->getType(reg(MI, 1)).getNumElements()))
    return Known->getZExtValue();
  return Index;
}

/// Emits an instruction whose operands differ from those of \p MI.
bool SPIRVInstructionSelector::emitReplacement(MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_CONSTANT:
  case G_FCONSTANT:
    return B->emit(SPIRV::CONSTANT)
        .imm(getBits(MI).getZExtValue())
        .def(reg(MI, 0));
  case G_ICMP:
  case G_FCMP:
    return B->emitCompare(reg(MI, 0), cast<GAnyCmp>(MI).getCond(), reg(MI, 2),
                          reg(MI, 3));
  case G_EXTRACT_VECTOR_ELT:
    return B->emitExtract(reg(MI, 0), reg(MI, 1), getLane(MI));
  case G_INSERT_VECTOR_ELT:
    return B->emitInsert(reg(MI, 0), reg(MI, 1), reg(MI, 2), getLane(MI));
  case G_SHUFFLE_VECTOR:
    return B->emitShuffle(reg(MI, 0), reg(MI, 1), reg(MI, 2),
                          MI.getOperand(3).getShuffleMask());
  case G_STORE:
    return B
        ->emit(cast<GStore>(MI).isAtomic() ? SPIRV::OpAtomicStore
                                           : SPIRV::OpStore)
        .use(reg(MI, 1))
        .use(reg(MI, 0))
        .mem(MI.memoperands()[0])
        .insert();
  case G_ATOMIC_CMPXCHG:
    return B->emit(SPIRV::OpAtomicCompareExchange)
        .use(reg(MI, 1))
        .use(reg(MI, 3))
        .use(reg(MI, 2))
        .mem(MI.memoperands()[0])
        .def(reg(MI, 0));
  case G_BRJT:
    return B->emit(SPIRV::TABLE_JUMP)
        .use(reg(MI, 2))
        .add(MI.getOperand(1))
        .insert();
  default:
    return false;
  }
}

bool SPIRVInstructionSelector::selectGeneric(MachineInstr &MI) {
  constrainOperands(MI);
  auto SizeOf = [&](unsigned Index) {
    return MRI->getType(reg(MI, Index)).getSizeInBits();
  };
  switch (MI.getOpcode()) {
  case G_PHI:
    return selectPhi(MI);
  case G_IMPLICIT_DEF:
    return becomeCopyLike(MI, IMPLICIT_DEF);
  case G_INTTOPTR:
  case G_PTRTOINT:
    if (SizeOf(0) != SizeOf(1))
      return become(MI, SPIRV::getResize(SizeOf(1), SizeOf(0)));
    [[fallthrough]];
  case COPY:
  case G_FREEZE:
    return becomeCopyLike(MI, COPY);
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
  return finish(MI, emitReplacement(MI));
}

std::shared_ptr<InstructionSelector>
SPIRVSubtarget::createInstructionSelector() const {
  return std::make_shared<SPIRVInstructionSelector>(*this);
}
