// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each use of a constant has had a move of its own, and so has each scalar that
// the constant bus cannot carry. This shares those that are near each other,
// and hoists some from loops. The allocator makes a constant again if it must.

#include "AMDGPU.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

/// Each pair is for scalar and for vector registers.
constexpr unsigned Reach[] = {96, 16}, MostHoistedWords[] = {16, 2};
constexpr size_t MostRemembered = 12;

class Sharer : Emitter {
public:
  Sharer(MachineFunction &MF, const MachineLoopInfo &Loops)
      : Emitter(MF), Loops(Loops) {}

  void run(MachineBasicBlock &Block);

private:
  struct Move {
    MachineInstr *MI;
    unsigned LastUse;
  };
  struct Hoisted {
    SmallVector<MachineInstr *, 8> Moves;
    unsigned Words[2] = {};
    bool Calls = false;
  };

  const MachineInstr *findConstant(const MachineOperand &Op) const;
  bool isShareable(const MachineInstr &MI) const;
  bool isSame(const MachineInstr &A, const MachineInstr &B) const;
  void merge(MachineInstr &MI, const MachineInstr &Into);
  bool hoist(MachineInstr &MI, const MachineLoop &Loop);

  const MachineLoopInfo &Loops;
  DenseMap<const MachineLoop *, Hoisted> ByLoop;
};

} // namespace

static bool isConstant(const MachineInstr &MI) {
  return is_contained({S_MOV_B32, S_CONSTANT64, V_MOV_B32, V_CONSTANT64},
                      MI.getOpcode()) &&
         MI.getOperand(1).isImm();
}

/// The move of a constant that only \p Op uses.
const MachineInstr *Sharer::findConstant(const MachineOperand &Op) const {
  const MachineInstr *Def =
      Op.getReg().isVirtual() && !Op.getSubReg() && MRI.hasOneUse(Op.getReg())
          ? MRI.getVRegDef(Op.getReg())
          : nullptr;
  return Def && isConstant(*Def) ? Def : nullptr;
}

bool Sharer::isShareable(const MachineInstr &MI) const {
  if (!isConstant(MI) && !MI.isCopy() && !MI.isRegSequence())
    return false;
  Register Result = MI.getOperand(0).getReg();
  // A move into a tuple or a phi would only become a copy.
  if (!Result.isVirtual() || isAccumulator(Result) ||
      any_of(MRI.use_operands(Result), [](const MachineOperand &Use) {
        return Use.getParent()->isTransient() || Use.isTied();
      }))
    return false;
  if (MI.isRegSequence())
    return !isVector(Result) && all_of(MI.all_uses(), [&](const auto &Op) {
      return findConstant(Op);
    });
  return !MI.isCopy() ||
         (isVector(Result) && MI.getOperand(1).getReg().isVirtual() &&
          !isVector(MI.getOperand(1).getReg()));
}

bool Sharer::isSame(const MachineInstr &A, const MachineInstr &B) const {
  auto Agree = [&](const MachineOperand &X, const MachineOperand &Y) {
    return A.isRegSequence() && X.isReg()
               ? findConstant(X)->getOperand(1).getImm() ==
                     findConstant(Y)->getOperand(1).getImm()
               : X.isIdenticalTo(Y);
  };
  return A.getOpcode() == B.getOpcode() &&
         MRI.getRegClass(A.getOperand(0).getReg()) ==
             MRI.getRegClass(B.getOperand(0).getReg()) &&
         std::equal(A.uses().begin(), A.uses().end(), B.uses().begin(),
                    B.uses().end(), Agree);
}

static SmallVector<MachineInstr *, 8> withParts(MachineInstr &MI) {
  SmallVector<MachineInstr *, 8> All;
  if (MI.isRegSequence())
    for (const MachineOperand &Op : MI.all_uses())
      All.push_back(MI.getMF()->getRegInfo().getVRegDef(Op.getReg()));
  All.push_back(&MI);
  return All;
}

void Sharer::merge(MachineInstr &MI, const MachineInstr &Into) {
  Register Old = MI.getOperand(0).getReg();
  for (MachineInstr *Part : withParts(MI))
    Part->eraseFromParent();
  MRI.replaceRegWith(Old, Into.getOperand(0).getReg());
}

/// Every lane that comes to a loop has passed the block before it.
bool Sharer::hoist(MachineInstr &MI, const MachineLoop &Loop) {
  MachineBasicBlock *Before = Loop.getLoopPredecessor();
  auto [Entry, IsNew] = ByLoop.try_emplace(&Loop);
  Hoisted &Own = Entry->second;
  if (IsNew)
    Own.Calls = any_of(Loop.blocks(), [&](const MachineBasicBlock *Block) {
      return !AMDGPUFunctionInfo::get(MF).Callees.empty() &&
             any_of(*Block, [](const MachineInstr &I) { return I.isCall(); });
    });
  if (!Before || Own.Calls ||
      (MI.isCopy() && Loop.contains(MRI.getVRegDef(MI.getOperand(1).getReg()))))
    return false;
  for (const MachineInstr *Old : Own.Moves)
    if (isSame(MI, *Old))
      return merge(MI, *Old), true;
  Register Result = MI.getOperand(0).getReg();
  bool Vector = isVector(Result);
  // The block may be the way out of another loop, which goes on without the
  // lanes that left and does not keep scalars for them.
  if (!Vector && Loops.getLoopFor(Before) != Loop.getParentLoop())
    return false;
  if (Own.Words[Vector] + getBits(Result) / 32 > MostHoistedWords[Vector] ||
      (Vector && !Loop.isInnermost()))
    return false;
  Own.Words[Vector] += getBits(Result) / 32;
  Own.Moves.push_back(&MI);
  for (MachineInstr *Part : withParts(MI)) {
    Before->insert(Before->getFirstTerminator(), Part->removeFromParent());
    Part->setDebugLoc({});
  }
  return true;
}

void Sharer::run(MachineBasicBlock &Block) {
  const MachineLoop *Loop = Loops.getLoopFor(&Block);
  SmallVector<Move, MostRemembered> Recent;
  unsigned Position = 0;
  for (MachineInstr &MI : make_early_inc_range(Block)) {
    ++Position;
    if (MI.isCall())
      Recent.clear();
    if (!isShareable(MI) || (Loop && hoist(MI, *Loop)))
      continue;
    erase_if(Recent, [&](const Move &Old) {
      return Position - Old.LastUse >
             Reach[isVector(Old.MI->getOperand(0).getReg())];
    });
    Move *Same =
        find_if(Recent, [&](const Move &Old) { return isSame(MI, *Old.MI); });
    if (Same != Recent.end()) {
      Same->LastUse = Position;
      merge(MI, *Same->MI);
      continue;
    }
    if (Recent.size() == MostRemembered)
      Recent.erase(Recent.begin());
    Recent.push_back({&MI, Position});
  }
}

void AMDGPU::shareMoves(MachineFunction &MF,
                        MachineLoopInfoWrapperPass &Loops) {
  if (AMDGPUFunctionInfo::get(MF).HasStrictCode)
    return;
  // What leaves an inner loop is seen again in the outer one.
  Sharer Own(MF, Loops.getLI());
  for (MachineBasicBlock *Block : post_order(&MF))
    Own.run(*Block);
}
