// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Needs no analysis of liveness. Control comes back to an earlier block only by
// a backward branch, so a value is dead after the last block that names it,
// unless such a branch passes over that one.

#include "Homes.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::isel;

Homes::Homes(MachineFunction &MF, const uint32_t *Preserved, bool SetsAside)
    : MF(MF), Preserved(Preserved), SetsAside(SetsAside && !MF.hasInlineAsm()),
      Taken(MF.getRegInfo().getReservedRegs()) {}

void Homes::findLoops() {
  Ends.resize(MF.getNumBlockIDs());
  for (auto [Index, Block] : enumerate(MF))
    Ends[Block.getNumber()] = Index + 1;
  // Going backwards, a run of loops lasts until the earliest target of all.
  Until End = 0, Start = Forever;
  for (const MachineBasicBlock &Block : reverse(MF)) {
    Until &Own = Ends[Block.getNumber()];
    if (Own < Start)
      End = Start = Own;
    for (const MachineBasicBlock *Next : Block.successors())
      Start = std::min(Start, Ends[Next->getNumber()]);
    Own = End;
  }
}

Homes::Until Homes::findEnd(Register V) {
  if (Ends.empty())
    findLoops();
  Until End = 0;
  for (const MachineInstr &MI : MF.getRegInfo().reg_nodbg_instructions(V))
    End = std::max(End, Ends[MI.getParent()->getNumber()]);
  return End;
}

void Homes::enterNextBlock() {
  ++Position;
  for (; !Leases.empty() && std::get<0>(Leases.top()) < Position; Leases.pop())
    Vacant[std::get<1>(Leases.top())].push_back(std::get<2>(Leases.top()));
}

std::optional<int> Homes::take(Pool From, Until End,
                               function_ref<std::optional<int>()> Create) {
  SmallVectorImpl<int> &Free = Vacant[From];
  std::optional<int> Home = Free.empty() ? Create() : Free.pop_back_val();
  // A long jump comes back by no branch.
  if (Home && !MF.exposesReturnsTwice())
    Leases.emplace(End == ThisBlock ? Position : End, From, *Home);
  return Home;
}

int Homes::takeSlot(const TargetRegisterClass &Class, Until End) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  return *take({Class.getID(), End == ThisBlock ? LocalSlot : SharedSlot}, End,
               [&] {
                 return MF.getFrameInfo().CreateSpillStackObject(
                     TRI.getSpillSize(Class), TRI.getSpillAlign(Class));
               });
}

/// Takes a register that nothing has named so far. The last quarter of each
/// class is left to the allocator.
MCRegister Homes::setAside(const TargetRegisterClass &Class) {
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  ArrayRef<MCPhysReg> Order = Class.getRawAllocationOrder(MF);
  for (unsigned &Next = Searched[Class.getID()]; Next < Order.size() * 3 / 4;) {
    MCRegister Reg = Order[Next++];
    if (MachineOperand::clobbersPhysReg(Preserved, Reg) || Taken[Reg] ||
        MF.getRegInfo().isPhysRegUsed(Reg, /*SkipRegMaskTest=*/true))
      continue;
    for (MCRegAliasIterator Alias(Reg, TRI, true); Alias.isValid(); ++Alias)
      Taken.set(*Alias);
    return Reg;
  }
  return {};
}

MCRegister Homes::takeRegister(const TargetRegisterClass &Class, Until End) {
  if (!SetsAside)
    return {};
  return take({Class.getID(), OwnRegister}, End,
              [&]() -> std::optional<int> {
                MCRegister Reg = setAside(Class);
                return Reg ? std::optional<int>(Reg) : std::nullopt;
              })
      .value_or(0);
}
