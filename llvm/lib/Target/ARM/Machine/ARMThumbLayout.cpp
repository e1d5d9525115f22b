// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Places Thumb's literals and chooses the form of each branch and table, so
// that all are in reach.
//
// A load reaches 1,020 bytes ahead and cbz 126. A narrow conditional branch
// reaches 256 either way, and any other 2 KiB. Each round places the pools anew
// and lengthens the branches that fall short. Every size is an upper bound, so
// no distance is underrated. Thumb-2's wide branches are only counted here: the
// assembler makes them.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "Machine/ARMLiteralPool.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

enum Pooling : uint8_t { NoPool, PoolBefore, PoolAfter };

/// An instruction that has a size, with those that it covers, or the padding
/// before a block.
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
  /// The comparison that a branch takes in, in form 0, to become cbz or cbnz.
  MachineInstr *Test = nullptr;
};

class Layout {
public:
  explicit Layout(MachineFunction &MF)
      : MF(MF), ST(MF.getSubtarget<ARMSubtarget>()), TII(*ST.getInstrInfo()) {}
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
  bool endsPath(const Item &It) const {
    return It.MI && It.MI->isBarrier() && !TII.isPredicated(*It.MI);
  }
  void resize(Item &It) const;
  void collect();
  void place();
  bool reaches(const Item &It, int64_t Margin) const;
  bool tableReaches(const Item &It, int64_t Margin) const;
  void apply(const Item &It) const;
  void applyInThumb1(const Item &It) const;

  MachineFunction &MF;
  const ARMSubtarget &ST;
  const ARMInstrInfo &TII;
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

/// Thumb-2's table counts forwards. Other targets are reached through branches
/// behind it.
static bool isRelayed(const Item &Table, const MachineBasicBlock *Target) {
  return Table.Form == 2 ||
         Target->getNumber() <= Table.MI->getParent()->getNumber();
}

void Layout::resize(Item &It) const {
  if (isBranch(It.MI)) {
    It.Bytes =
        2 + 2 * It.Form - (It.MI->getOpcode() == ARM::B && It.Form ? 2 : 0);
    if (!ST.isThumb1() && !It.Test)
      It.Bytes = std::min(It.Bytes, 4U);
    return;
  }
  ArrayRef<MachineBasicBlock *> Targets = getTargets(*It.MI);
  if (!ST.isThumb1()) {
    SmallPtrSet<const MachineBasicBlock *, 8> Relays;
    for (const MachineBasicBlock *Target : Targets)
      if (isRelayed(It, Target))
        Relays.insert(Target);
    It.Bytes =
        4 + alignTo(Targets.size() << (It.Form != 0), 2) + 4 * Relays.size();
    return;
  }
  bool IsInPlace = getWorkRegister(*It.MI) != ARM::R12;
  if (!It.Form && (!IsInPlace || ST.isExecuteOnly()))
    It.Form = 1;
  It.Bytes = (!It.Form    ? 8
              : IsInPlace ? 6
                          : 6 + 2 * It.Form) +
             alignTo(Targets.size() << It.Form, 2);
}

/// cbz cannot go to the very next instruction.
static bool jumpsOverCode(const MachineInstr &Branch) {
  const MachineBasicBlock &MBB = *Branch.getParent(), *Next = MBB.getNextNode();
  auto IsCode = [](const MachineInstr &MI) {
    return isTargetSpecificOpcode(MI.getOpcode());
  };
  return std::any_of(std::next(Branch.getIterator()), MBB.instr_end(),
                     IsCode) ||
         (Next && Next != Branch.getOperand(0).getMBB() &&
          any_of(*Next, IsCode));
}

void Layout::collect() {
  bool IsRough = MF.getTarget().getOptLevel() == CodeGenOptLevel::None;
  MF.RenumberBlocks();
  FirstItems.resize(MF.getNumBlockIDs());
  for (MachineBasicBlock &MBB : MF) {
    if (MBB.getAlignment() > 2)
      Items.push_back({nullptr, unsigned(MBB.getAlignment().value() - 2)});
    FirstItems[MBB.getNumber()] = Items.size();
    Items.push_back({nullptr, 0});
    unsigned Covered = 0;
    for (MachineInstr &MI : MBB) {
      unsigned Bytes = IsRough && !MI.isInlineAsm() ? TII.getInstSizeInBytes(MI)
                                                    : TII.getEncodedSize(MI);
      if (!Bytes)
        continue;
      Item &Last = Items.back();
      if (Covered) {
        // Without its condition, a skipped instruction may need a wide form.
        bool Widens =
            !ST.isThumb1() && (ARM::isSkip(*Last.MI) || isBranch(&MI));
        Last.Bytes += Widens ? std::max(Bytes, 4U) : Bytes;
        --Covered;
        continue;
      }
      Covered = ARM::countCovered(MI);
      if (Last.MI && !ST.isThumb1() && ARM::isZeroTest(*Last.MI, MI) &&
          jumpsOverCode(MI))
        Last.Test = std::exchange(Last.MI, &MI);
      else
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
    Ahead = It.Bytes + (endsPath(It) ? 0 : Ahead);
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
         Count >= MostLiterals))
      Flush(It, PoolBefore);
    It.Start = Offset;
    if (const MachineOperand *Literal =
            It.MI ? ARM::getLiteral(*It.MI) : nullptr;
        Literal && (!ARM::isShared(*Literal) || Shared.insert(*Literal).second))
      Latest = std::min(Latest, Offset + Reach - 4 * Count++);
    else if (unsigned Words = It.MI ? ARM::countFloatWords(*It.MI) : 0)
      Latest = std::min(Latest, Offset + Reach -
                                    4 * std::exchange(Count, Count + Words));
    Offset += It.Bytes;
    if (endsPath(It) && Count &&
        Offset + It.ToBarrier + Jump + Padding > Latest)
      Flush(It, PoolAfter);
  }
}

bool Layout::tableReaches(const Item &It, int64_t Margin) const {
  return all_of(getTargets(*It.MI), [&](const MachineBasicBlock *Target) {
    int64_t End =
        isRelayed(It, Target) ? It.Start + It.Bytes : getStart(Target);
    return End - (It.Start + 4) + Margin < (It.Form ? 1 << 17 : 1 << 9);
  });
}

bool Layout::reaches(const Item &It, int64_t Margin) const {
  auto IsNear = [&](const MachineBasicBlock *Target, int64_t From,
                    int64_t Limit) {
    int64_t Distance = getStart(Target) - (From + 4);
    return Distance >= Margin - Limit && Distance < Limit - Margin;
  };
  if (It.Form == 2)
    return true;
  if (isBranch(It.MI)) {
    const MachineBasicBlock *Target = It.MI->getOperand(0).getMBB();
    if (It.Test && !It.Form)
      return Target->getNumber() > It.MI->getParent()->getNumber() &&
             IsNear(Target, It.Start, 128);
    bool IsShort = It.MI->getOpcode() == ARM::Bcc && (It.Test || !It.Form);
    return (It.Form && !It.Test && !ST.isThumb1()) ||
           IsNear(Target, It.Start + 2 * It.Form, IsShort ? 256 : 2048);
  }
  if (!ST.isThumb1())
    return tableReaches(It, Margin);
  return all_of(getTargets(*It.MI), [&](const MachineBasicBlock *Target) {
    if (It.Form)
      return IsNear(Target, It.Start, 2048) &&
             IsNear(Target, It.Start + It.Bytes, 2048);
    return getStart(Target) > It.Start && IsNear(Target, It.Start + 6, 512);
  });
}

void Layout::applyInThumb1(const Item &It) const {
  MachineInstr &MI = *It.MI;
  if (It.Form == 2 && !ST.has(ARM::TAIL_B) && !ARMSaveAreas(MF).saves(ARM::LR))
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

void Layout::apply(const Item &It) const {
  MachineInstr &MI = *It.MI, &First = It.Test ? *It.Test : MI;
  if (It.Pool != NoPool) {
    bool IsAfter = It.Pool == PoolAfter;
    ARMBuilder(*MI.getParent(),
               IsAfter ? std::next(MI.getIterator()) : First.getIterator(),
               MI.getDebugLoc())
        .emit(First.isTerminator() ? ARM::POOL_LAST : ARM::POOL)
        .imm(!IsAfter)
        .insert();
  }
  if (ST.isThumb1())
    return applyInThumb1(It);
  if (isTable(&MI)) {
    MI.setDesc(TII.get(ARM::BR_TABLE));
    MachineInstrBuilder(MF, MI).addImm(It.Form ? 2 : 1).addImm(It.Form == 2);
  } else if (It.Test && !It.Form) {
    ARMBuilder(MI)
        .emit(MI.getOperand(1).getImm() == ARM::EQ ? ARM::CBZ : ARM::CBNZ)
        .add(MI.getOperand(0))
        .add(It.Test->getOperand(0))
        .insert();
    It.Test->eraseFromParent();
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

void ARM::layOutThumb(MachineFunction &MF) {
  if (MF.getSubtarget<ARMSubtarget>().isThumb())
    Layout(MF).run();
}
