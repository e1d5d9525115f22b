// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's selector: the imported patterns, and accesses in each address
// mode.

#include "HexagonSubtarget.h"
#include "Select/HexagonEmitter.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutorImpl.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUInstructionSelector.h"

#define DEBUG_TYPE "hexagon-isel"

using namespace llvm;
using isel::Address;

#define GET_REGBANK_DECLARATIONS
#include "HexagonGenRegisterBank.inc"

namespace {

#define GET_GLOBALISEL_PREDICATE_BITSET
#include "HexagonGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATE_BITSET

class HexagonInstructionSelector final : public isel::CPUInstructionSelector {
public:
  explicit HexagonInstructionSelector(const HexagonSubtarget &ST);

  static const char *getName() { return DEBUG_TYPE; }

private:
  bool selectImpl(MachineInstr &I,
                  CodeGenCoverage &CoverageInfo) const override;
  bool selectTargetOperation(MachineInstr &MI) override;
  Address matchIndexed(Register Pointer) const;

  const HexagonSubtarget &STI;

#define GET_GLOBALISEL_PREDICATES_DECL
#define GET_GLOBALISEL_TEMPORARIES_DECL
#include "HexagonGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_DECL
#undef GET_GLOBALISEL_TEMPORARIES_DECL
};

} // namespace

#define GET_GLOBALISEL_IMPL
#include "HexagonGenGlobalISel.inc"
#undef GET_GLOBALISEL_IMPL

HexagonInstructionSelector::HexagonInstructionSelector(
    const HexagonSubtarget &ST)
    : CPUInstructionSelector(ST), STI(ST),
#define GET_GLOBALISEL_PREDICATES_INIT
#include "HexagonGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_INIT
#define GET_GLOBALISEL_TEMPORARIES_INIT
#include "HexagonGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_INIT
{
}

/// Like matchAddress(), but with an index where one instruction can take it.
Address HexagonInstructionSelector::matchIndexed(Register Pointer) const {
  Address Plain = matchAddress(Pointer);
  const auto *Sum = Plain.Base.isReg()
                        ? dyn_cast<GPtrAdd>(getDef(Plain.Base.getReg()))
                        : nullptr;
  if (!Sum)
    return Plain;
  Address Indexed = matchAddress(Sum->getBaseReg()) + Plain.Offset;
  if (!Indexed.Base.isGlobal()) {
    if (Plain.Offset)
      return Plain;
    Indexed = Address::ofRegister(Sum->getBaseReg());
  }
  std::tie(Indexed.Index, Indexed.Shift) = matchScaled(Sum->getOffsetReg());
  return Indexed.Shift <= Hexagon::MostShift ? Indexed : Plain;
}

bool HexagonInstructionSelector::selectTargetOperation(MachineInstr &MI) {
  auto *Access = dyn_cast<GLoadStore>(&MI);
  if (!Access)
    return false;
  auto &Out = static_cast<HexagonEmitter &>(*Emitter);
  MachineMemOperand *Memory = &Access->getMMO();
  unsigned Bytes = Memory->getSize().getValue();
  if (Bytes > 8) {
    isel::PendingInstr Wide =
        Out.startVectorAccess(matchAddress(Access->getPointerReg()), Memory);
    return isa<GStore>(MI) ? Wide.use(Access->getReg(0)).insert() != nullptr
                           : define(MI, Wide.def());
  }
  Address Addr = matchIndexed(Access->getPointerReg());
  if (!isa<GStore>(MI))
    return define(
        MI,
        Out.startAccess(Hexagon::getLoadForms(Bytes, isa<GSExtLoad>(MI)), Addr)
            .mem(Memory)
            .def());

  const Hexagon::AccessForms &Forms = Hexagon::getStoreForms(Bytes);
  isel::Source Value = getSource(Access->getReg(0));
  if (Value.isImm() && Forms.Constant && !Addr.Index && !Addr.Base.isGlobal() &&
      Hexagon::fitsOffset(Forms.Constant, Addr.Offset))
    Out.emit(Forms.Constant)
        .add(Addr.Base)
        .imm(Addr.Offset)
        .imm(SignExtend64(Value.Imm, 8 * Bytes))
        .mem(Memory)
        .insert();
  else
    Out.startAccess(Forms, Addr).use(Access->getReg(0)).mem(Memory).insert();
  return true;
}

std::shared_ptr<InstructionSelector>
HexagonSubtarget::createInstructionSelector() const {
  return std::make_shared<HexagonInstructionSelector>(*this);
}
