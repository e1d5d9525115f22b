// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Places Thumb-1's literals and chooses the form of each branch, so that all
// are in reach.
//
// A load reaches 1,020 bytes ahead, a conditional branch 256 either way and any
// other 2 KiB. Each round places the pools anew and lengthens the branches that
// fall short. Every size is an upper bound, so no distance is underrated.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "Machine/ARMLiteralPool.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"

using namespace llvm;

namespace {

enum Pooling : uint8_t { NoPool, PoolBefore, PoolAfter };

/// An instruction that has a size, or the padding before a block.
struct Item {
  MachineInstr *MI;
  unsigned Bytes;
  /// Of a branch or a table: from 0, the shortest, to 2.
  uint8_t Form = 0;
  Pooling Pool = NoPool;
  unsigned Start = 0;
  /// The bytes from its end to that of the next barrier, where a pool needs no
  /// jump.
  unsigned ToBarrier = 0;
};

class Layout {
public:
  explicit Layout(MachineFunction &MF)
      : MF(MF), TII(*MF.getSubtarget().getInstrInfo()) {}
  void run();

private:
  ArrayRef<MachineBasicBlock *> getTargets(const MachineInstr &Jump) const {
    return MF.getJumpTableInfo()
        ->getJumpTables()[Jump.getOperand(1).getIndex()]
        .MBBs;
  }
  int64_t getStart(const MachineBasicBlock *Block) const {
    return Items[FirstItems[Block->getNumber()]].Start;
  }
  void resize(Item &It) const;
  void collect();
  void place();
  bool reaches(const Item &It, int64_t Margin) const;
  void apply(const Item &It) const;

  MachineFunction &MF;
  const TargetInstrInfo &TII;
  SmallVector<Item, 0> Items;
  SmallVector<unsigned, 0> FirstItems;
};

} // namespace

static bool isTable(const MachineInstr *MI) {
  return MI && MI->getOpcode() == ARM::BR_JT;
}

static bool isBranch(const MachineInstr *MI) {
  return MI && (MI->getOpcode() == ARM::B || MI->getOpcode() == ARM::Bcc);
}

/// The index itself, if it is low and not needed again.
static MCRegister getWorkRegister(const MachineInstr &Jump) {
  MCRegister Index = Jump.getOperand(0).getReg();
  return ARM::isLow(Index) && !Jump.getMF()->getRegInfo().isReserved(Index) &&
                 none_of(Jump.getParent()->successors(),
                         [&](const MachineBasicBlock *Next) {
                           return Next->isLiveIn(Index);
                         })
             ? Index
             : MCRegister(ARM::R12);
}

void Layout::resize(Item &It) const {
  if (isBranch(It.MI)) {
    It.Bytes =
        2 + 2 * It.Form - (It.MI->getOpcode() == ARM::B && It.Form ? 2 : 0);
    return;
  }
  bool IsInPlace = getWorkRegister(*It.MI) != ARM::R12;
  if (!It.Form &&
      (!IsInPlace || MF.getSubtarget<ARMSubtarget>().isExecuteOnly()))
    It.Form = 1;
  It.Bytes = (!It.Form    ? 8
              : IsInPlace ? 6
                          : 6 + 2 * It.Form) +
             alignTo(getTargets(*It.MI).size() << It.Form, 2);
}

void Layout::collect() {
  FirstItems.resize(MF.getNumBlockIDs());
  for (MachineBasicBlock &MBB : MF) {
    if (MBB.getAlignment() > 2)
      Items.push_back({nullptr, unsigned(MBB.getAlignment().value() - 2)});
    FirstItems[MBB.getNumber()] = Items.size();
    Items.push_back({nullptr, 0});
    for (MachineInstr &MI : MBB) {
      unsigned Bytes = TII.getInstSizeInBytes(MI);
      // Nothing may come between a skip and what it skips.
      if (Items.back().MI && Items.back().MI->getOpcode() == ARM::SKIP &&
          Items.back().Bytes == 2)
        Items.back().Bytes += Bytes;
      else if (Bytes)
        Items.push_back({&MI, Bytes});
      if (isBranch(&MI) || isTable(&MI))
        resize(Items.back());
    }
  }
}

void Layout::place() {
  unsigned Ahead = 0;
  for (Item &It : reverse(Items)) {
    It.ToBarrier = Ahead;
    Ahead = It.Bytes + (It.MI && It.MI->isBarrier() ? 0 : Ahead);
  }
  // Besides itself, a load may be two bytes short of the word that it counts
  // from.
  constexpr unsigned Reach = 1022, Padding = 2, Jump = 2, MostLiterals = 200;
  unsigned Offset = 0, Count = 0, Latest = UINT_MAX;
  SmallDenseSet<MachineOperand, 16> Shared;
  auto Flush = [&](Item &It, Pooling Where) {
    It.Pool = Where;
    Offset += (Where == PoolBefore ? Jump : 0) + Padding +
              4 * std::exchange(Count, 0);
    Latest = UINT_MAX;
    Shared.clear();
  };
  for (Item &It : Items) {
    It.Pool = NoPool;
    // The padding before a block has been counted ahead, by the last
    // instruction.
    unsigned Following = 0;
    for (const Item *Next = &It + 1; It.MI && Next != Items.end() && !Next->MI;
         ++Next)
      Following += Next->Bytes;
    if (It.MI && Count &&
        (Offset + It.Bytes + Following + Jump + Padding > Latest ||
         Count == MostLiterals))
      Flush(It, PoolBefore);
    It.Start = Offset;
    if (const MachineOperand *Literal =
            It.MI ? ARM::getLiteral(*It.MI) : nullptr;
        Literal && (!ARM::isShared(*Literal) || Shared.insert(*Literal).second))
      Latest = std::min(Latest, Offset + Reach - 4 * Count++);
    Offset += It.Bytes;
    if (It.MI && It.MI->isBarrier() && Count &&
        Offset + It.ToBarrier + Jump + Padding > Latest)
      Flush(It, PoolAfter);
  }
}

bool Layout::reaches(const Item &It, int64_t Margin) const {
  auto IsNear = [&](const MachineBasicBlock *Target, int64_t From,
                    int64_t Limit) {
    int64_t Distance = getStart(Target) - (From + 4);
    return Distance >= Margin - Limit && Distance < Limit - Margin;
  };
  if (It.Form == 2)
    return true;
  if (isBranch(It.MI))
    return IsNear(It.MI->getOperand(0).getMBB(), It.Start + 2 * It.Form,
                  It.MI->getOpcode() == ARM::Bcc && !It.Form ? 256 : 2048);
  return all_of(getTargets(*It.MI), [&](const MachineBasicBlock *Target) {
    if (It.Form)
      return IsNear(Target, It.Start, 2048) &&
             IsNear(Target, It.Start + It.Bytes, 2048);
    return getStart(Target) > It.Start && IsNear(Target, It.Start + 6, 512);
  });
}

void Layout::apply(const Item &It) const {
  MachineInstr &MI = *It.MI;
  MachineBasicBlock &MBB = *MI.getParent();
  if (It.Pool != NoPool) {
    bool IsAfter = It.Pool == PoolAfter;
    ARMBuilder(MBB, IsAfter ? std::next(MI.getIterator()) : MI.getIterator(),
               MI.getDebugLoc())
        .emit(MI.isTerminator() ? ARM::POOL_LAST : ARM::POOL)
        .imm(!IsAfter)
        .insert();
  }
  if (It.Form == 2 && !MF.getSubtarget<ARMSubtarget>().has(ARM::TAIL_B) &&
      !ARMSaveAreas(MF).saves(ARM::LR))
    report_fatal_error("a far branch would overwrite the return address");
  if (isTable(&MI)) {
    MCRegister Work = getWorkRegister(MI);
    MI.setDesc(TII.get(ARM::LOW_TABLE));
    MachineInstrBuilder(MF, MI).addImm(1 << It.Form).addImm(Work);
  } else if (It.Form) {
    ARMBuilder(MI)
        .emit(ARM::FAR_BRANCH)
        .add(MI.getOperand(0))
        .imm(MI.getOpcode() == ARM::B ? ARM::AL : MI.getOperand(1).getImm())
        .imm(It.Form == 2)
        .insert();
    MI.eraseFromParent();
  }
}

void Layout::run() {
  collect();
  // A growing margin ends a chain of branches that each push the next too far.
  for (int64_t Round = 0, HasGrown = 1; HasGrown; ++Round) {
    place();
    HasGrown = 0;
    for (Item &It : Items) {
      if ((!isBranch(It.MI) && !isTable(It.MI)) ||
          reaches(It, Round < 8 ? 0 : std::min<int64_t>(8 * Round, 128)))
        continue;
      It.Form += It.MI->getOpcode() == ARM::B ? 2 : 1;
      resize(It);
      HasGrown = 1;
    }
  }
  for (const Item &It : Items)
    if (It.MI)
      apply(It);
}

void ARM::layOutThumb1(MachineFunction &MF) {
  if (MF.getSubtarget<ARMSubtarget>().isThumb1())
    Layout(MF).run();
}
