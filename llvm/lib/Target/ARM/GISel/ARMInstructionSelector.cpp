// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's selector: the imported patterns, their address modes and
// transforms, and operations on register pairs.

#include "ARMSubtarget.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutorImpl.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUInstructionSelector.h"
#include "llvm/IR/IntrinsicsARM.h"

#define DEBUG_TYPE "arm-isel"

using namespace llvm;
using isel::Address;
using isel::Source;

#define GET_REGBANK_DECLARATIONS
#include "ARMGenRegisterBank.inc"

namespace {

#define GET_GLOBALISEL_PREDICATE_BITSET
#include "ARMGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATE_BITSET

class ARMInstructionSelector final : public isel::CPUInstructionSelector {
public:
  explicit ARMInstructionSelector(const ARMSubtarget &ST);

  static const char *getName() { return DEBUG_TYPE; }

private:
  bool selectImpl(MachineInstr &I,
                  CodeGenCoverage &CoverageInfo) const override;
  bool selectTargetOperation(MachineInstr &MI) override;
  bool selectVectorOperation(MachineInstr &MI) override;
  bool selectPair(MachineInstr &MI, unsigned Node);
  bool selectAccess(GLoadStore &Access);

  template <ARM::AddrMode Mode>
  ComplexRendererFns selectOffset(MachineOperand &Pointer) const;
  ComplexRendererFns selectShiftedIndex(MachineOperand &Pointer) const;
  ComplexRendererFns selectIndex(MachineOperand &Pointer) const;
  const GPtrAdd *getIndexedAdd(const MachineOperand &Pointer) const;

  void renderNegated(MachineInstrBuilder &MIB, const MachineInstr &Constant,
                     int) const {
    MIB.addImm((-Constant.getOperand(1).getCImm()->getValue()).getSExtValue());
  }
  void renderInverted(MachineInstrBuilder &MIB, const MachineInstr &Constant,
                      int) const {
    MIB.addImm(~Constant.getOperand(1).getCImm()->getSExtValue());
  }

  const ARMSubtarget &STI;

#define GET_GLOBALISEL_PREDICATES_DECL
#define GET_GLOBALISEL_TEMPORARIES_DECL
#include "ARMGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_DECL
#undef GET_GLOBALISEL_TEMPORARIES_DECL
};

} // namespace

#define GET_GLOBALISEL_IMPL
#include "ARMGenGlobalISel.inc"
#undef GET_GLOBALISEL_IMPL

ARMInstructionSelector::ARMInstructionSelector(const ARMSubtarget &ST)
    : CPUInstructionSelector(ST), STI(ST),
#define GET_GLOBALISEL_PREDICATES_INIT
#include "ARMGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_INIT
#define GET_GLOBALISEL_TEMPORARIES_INIT
#include "ARMGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_INIT
{
}

static auto renderRegister(Register Reg) {
  return [=](MachineInstrBuilder &MIB) { MIB.addReg(Reg); };
}

static auto renderImm(int64_t Value) {
  return [=](MachineInstrBuilder &MIB) { MIB.addImm(Value); };
}

template <ARM::AddrMode Mode>
InstructionSelector::ComplexRendererFns
ARMInstructionSelector::selectOffset(MachineOperand &Pointer) const {
  Address Addr = matchAddress(Pointer.getReg());
  if (Addr.Base.isReg() &&
      !ARM::isValidOffset(STI.getOffsets(Mode), Addr.Offset))
    Addr = Address::ofRegister(Pointer.getReg());
  return {{[Base = Addr.Base](MachineInstrBuilder &MIB) { MIB.add(Base); },
           renderImm(Addr.Offset)}};
}

/// The sum of two registers that \p Pointer is, if it is one.
const GPtrAdd *
ARMInstructionSelector::getIndexedAdd(const MachineOperand &Pointer) const {
  const auto *Sum = dyn_cast<GPtrAdd>(getDef(Pointer.getReg()));
  return Sum && !getSource(Sum->getOffsetReg()).isImm() ? Sum : nullptr;
}

InstructionSelector::ComplexRendererFns
ARMInstructionSelector::selectIndex(MachineOperand &Pointer) const {
  const GPtrAdd *Sum = getIndexedAdd(Pointer);
  if (!Sum)
    return std::nullopt;
  return {
      {renderRegister(Sum->getBaseReg()), renderRegister(Sum->getOffsetReg())}};
}

InstructionSelector::ComplexRendererFns
ARMInstructionSelector::selectShiftedIndex(MachineOperand &Pointer) const {
  const GPtrAdd *Sum = getIndexedAdd(Pointer);
  if (!Sum)
    return std::nullopt;
  auto [Index, Shift] = matchScaled(Sum->getOffsetReg());
  if (Shift > STI.getLargestIndexShift())
    std::tie(Index, Shift) = std::pair(Sum->getOffsetReg(), 0);
  return {{renderRegister(Sum->getBaseReg()), renderRegister(Index),
           renderImm(Shift)}};
}

bool ARMInstructionSelector::selectPair(MachineInstr &MI, unsigned Node) {
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  auto [Low, High] = Emitter->emitPairOperation(
      Node, {Reg(2), Reg(3)}, {getSource(Reg(4)), getSource(Reg(5))});
  return define(MI, Low, 0) && define(MI, High, 1);
}

/// The emitter takes those that have no pattern: Thumb-1's, and the ordered
/// ones.
bool ARMInstructionSelector::selectAccess(GLoadStore &Access) {
  MachineMemOperand &Memory = Access.getMMO();
  if (!STI.isThumb1() && !isStrongerThanMonotonic(Memory.getSuccessOrdering()))
    return false;
  unsigned Bits = Memory.getSizeInBits().getValue();
  Address Addr = matchAddress(Access.getPointerReg());
  if (const GPtrAdd *Sum = getIndexedAdd(Access.getOperand(1))) {
    Addr = Address::ofRegister(Sum->getBaseReg());
    Addr.Index = Sum->getOffsetReg();
  }
  if (Access.mayStore()) {
    Emitter->emitStore(MVT::getIntegerVT(Bits), Access.getReg(0), Addr,
                       &Memory);
    return true;
  }
  Register Value = Emitter->emitLoad(MVT::getIntegerVT(Bits), Addr, &Memory);
  return define(Access, isa<GSExtLoad>(Access)
                            ? Emitter->emitExtend(Value, Bits, /*Signed=*/true)
                            : Value);
}

bool ARMInstructionSelector::selectVectorOperation(MachineInstr &MI) {
  Register Result = ARM::selectGenericVector(MI, *Emitter, getBanks());
  return Result && define(MI, Result);
}

bool ARMInstructionSelector::selectTargetOperation(MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case ARM::G_DEBUGTRAP:
    return Emitter->emitIntrinsic(Intrinsic::debugtrap, {}).has_value();
  case ARM::G_PAIR_ADD:
    return selectPair(MI, ISD::ADD);
  case ARM::G_PAIR_SUB:
    return selectPair(MI, ISD::SUB);
  case ARM::G_PAIR_MUL:
    return selectPair(MI, ISD::MUL);
  case ARM::G_PAIR_SHL:
    return selectPair(MI, ISD::SHL);
  case ARM::G_PAIR_LSHR:
    return selectPair(MI, ISD::SRL);
  case ARM::G_PAIR_ASHR:
    return selectPair(MI, ISD::SRA);
  default:
    return isa<GLoadStore>(MI) && selectAccess(cast<GLoadStore>(MI));
  }
}

std::shared_ptr<InstructionSelector>
ARMSubtarget::createInstructionSelector() const {
  return std::make_shared<ARMInstructionSelector>(*this);
}
