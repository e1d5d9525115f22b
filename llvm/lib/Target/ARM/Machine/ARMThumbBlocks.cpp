// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The last pass on a Thumb-2 function. It marks the targets of indirect jumps,
// lets instructions set dead flags where that makes them narrow, joins tests
// for zero with their branches, sizes jump tables, and puts conditional
// instructions in IT blocks.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "Machine/ARMLiteralPool.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

// clang passes one of these for -mrestrict-it, and the other for its opposite.
static cl::opt<bool> RestrictIT(
    "arm-restrict-it", cl::Hidden,
    cl::desc("Make only the IT blocks that ARMv8 does not deprecate"));
static cl::opt<bool> DefaultIT("arm-default-it", cl::Hidden,
                               cl::desc("Make any IT block"));

namespace {

class ThumbFinisher {
public:
  explicit ThumbFinisher(MachineFunction &MF)
      : MF(MF), TII(*MF.getSubtarget().getInstrInfo()) {}

  void run();

private:
  unsigned getOwnSize(const MachineInstr &MI) const;
  bool isSkipped(const MachineInstr &MI) const;
  unsigned getSize(const MachineInstr &MI) const;
  void shorten(MachineInstr &MI, bool FlagsAreLive) const;
  void shorten(MachineBasicBlock &MBB) const;
  void measure();
  /// The most bytes that can lie between the end of \p From and \p To, or
  /// nothing if \p To does not come later.
  std::optional<unsigned> getDistance(const MachineBasicBlock &From,
                                      const MachineBasicBlock &To) const;
  void joinZeroTest(MachineBasicBlock &MBB) const;
  void sizeTable(MachineInstr &Jump) const;
  void addITBlocks(MachineBasicBlock &MBB, bool CoversBranches) const;

  MachineFunction &MF;
  const TargetInstrInfo &TII;
  /// Where each block starts at the latest, literals aside.
  SmallVector<unsigned, 32> Starts;
  /// The printer may put the literals anywhere, behind a jump.
  unsigned LiteralBytes = 0;
};

} // namespace

unsigned ThumbFinisher::getOwnSize(const MachineInstr &MI) const {
  if (MI.isPseudo() || MI.isBranch() || MI.isCall() ||
      (MI.isReturn() && MF.getSubtarget().hasFeature(ARM::FeatureHardenJumps)))
    return TII.getInstSizeInBytes(MI);
  MCInst Inst;
  Inst.setOpcode(MI.getOpcode());
  for (const MachineOperand &Op : MI.explicit_operands())
    Inst.addOperand(Op.isReg()   ? MCOperand::createReg(Op.getReg())
                    : Op.isImm() ? MCOperand::createImm(Op.getImm())
                                 : MCOperand());
  return TII.get(ARM::findThumbForm(Inst, MI.getDesc())).getSize();
}

/// Whether the conditional \p MI needs a branch around it. ARMv8 deprecates an
/// IT that covers more than one instruction, a wide one, or one that has to do
/// with pc, the stack or a list of registers.
bool ThumbFinisher::isSkipped(const MachineInstr &MI) const {
  using namespace ARM;
  return RestrictIT &&
         !(is_contained({MOVi, MOVr, MOVCCi, MOVCCr, ADDri, ADDrr, SUBri, SUBrr,
                         CMPri, CMPrr},
                        MI.getOpcode()) &&
           !MI.readsRegister(SP, nullptr) &&
           !MI.modifiesRegister(SP, nullptr) && getOwnSize(MI) == 2);
}

/// An upper bound, with the IT or the branch that the instruction may need.
unsigned ThumbFinisher::getSize(const MachineInstr &MI) const {
  if (!TII.isPredicated(MI))
    return getOwnSize(MI);
  return 2 + std::max(getOwnSize(MI), isSkipped(MI) ? 4U : 0);
}

void ThumbFinisher::shorten(MachineInstr &MI, bool FlagsAreLive) const {
  if (!MI.hasOptionalDef())
    return;
  // Most narrow forms overwrite their first source.
  if (MI.isCommutable() &&
      MI.getOperand(2).getReg() == MI.getOperand(0).getReg()) {
    MI.getOperand(2).setReg(MI.getOperand(1).getReg());
    MI.getOperand(1).setReg(MI.getOperand(0).getReg());
    bool IsUndef = MI.getOperand(1).isUndef();
    MI.getOperand(1).setIsUndef(MI.getOperand(2).isUndef());
    MI.getOperand(2).setIsUndef(IsUndef);
    MI.clearKillInfo();
  }
  MachineOperand &Flags = MI.getOperand(MI.getDesc().getNumOperands() - 1);
  if (FlagsAreLive || Flags.getReg() || TII.isPredicated(MI) ||
      getSize(MI) == 2)
    return;
  Flags.setReg(ARM::CPSR);
  if (getSize(MI) != 2)
    return Flags.setReg(ARM::NoRegister);
  Flags.setIsDef();
  Flags.setIsDead();
}

static bool leavesFlagsLive(const MachineBasicBlock &MBB) {
  return any_of(MBB.successors(), [](const MachineBasicBlock *Next) {
    return Next->isLiveIn(ARM::CPSR);
  });
}

void ThumbFinisher::shorten(MachineBasicBlock &MBB) const {
  bool AreLive = leavesFlagsLive(MBB);
  for (MachineInstr &MI : reverse(MBB)) {
    if (MI.isDebugInstr())
      continue;
    shorten(MI, AreLive);
    AreLive = MI.readsRegister(ARM::CPSR, nullptr) ||
              (AreLive && !MI.definesRegister(ARM::CPSR, nullptr));
  }
}

unsigned ARM::countLiteralBytes(const MachineFunction &MF) {
  unsigned Count = 0;
  for (const MachineBasicBlock &MBB : MF)
    Count += count_if(MBB, [](const MachineInstr &MI) {
      return MI.getOpcode() == VCONSTS || MI.getOpcode() == VCONSTD ||
             getLiteral(MI);
    });
  return 16 * Count;
}

void ThumbFinisher::measure() {
  MF.RenumberBlocks();
  Starts = {0};
  for (const MachineBasicBlock &MBB : MF) {
    Starts.back() += MBB.getAlignment().value() - 1;
    Starts.push_back(Starts.back());
    for (const MachineInstr &MI : MBB)
      Starts.back() += getSize(MI);
  }
  LiteralBytes = ARM::countLiteralBytes(MF);
}

std::optional<unsigned>
ThumbFinisher::getDistance(const MachineBasicBlock &From,
                           const MachineBasicBlock &To) const {
  if (To.getNumber() <= From.getNumber())
    return std::nullopt;
  return Starts[To.getNumber()] - Starts[From.getNumber() + 1] + LiteralBytes;
}

void ThumbFinisher::joinZeroTest(MachineBasicBlock &MBB) const {
  auto Branch = MBB.getFirstTerminator();
  if (Branch == MBB.end() || Branch == MBB.begin() ||
      Branch->getOpcode() != ARM::Bcc ||
      Branch->getOperand(1).getImm() > ARM::NE || leavesFlagsLive(MBB))
    return;
  MachineInstr &Test = *prev_nodbg(Branch, MBB.begin());
  MachineBasicBlock *Target = Branch->getOperand(0).getMBB(),
                    *Next = MBB.getNextNode();
  auto Rest = make_range(std::next(Branch), MBB.end());
  if (Test.getOpcode() != ARM::CMPri || Test.getOperand(1).getImm() != 0 ||
      getSize(Test) != 2 || any_of(Rest, [&](const MachineInstr &MI) {
        return TII.isPredicated(MI);
      }))
    return;
  // The target lies 4 to 130 bytes ahead, so something has to be in between.
  std::optional<unsigned> Distance = getDistance(MBB, *Target);
  if (!Distance || *Distance > 120 ||
      (Rest.empty() &&
       (Next == Target || none_of(*Next, [](const MachineInstr &MI) {
          return isTargetSpecificOpcode(MI.getOpcode());
        }))))
    return;
  ARMBuilder(*Branch)
      .emit(Branch->getOperand(1).getImm() == ARM::EQ ? ARM::CBZ : ARM::CBNZ)
      .block(Target)
      .add(Test.getOperand(0))
      .insert();
  Test.eraseFromParent();
  Branch->eraseFromParent();
}

/// Adds the bytes of an entry, and the number of the last block in reach.
void ThumbFinisher::sizeTable(MachineInstr &Jump) const {
  const MachineBasicBlock &MBB = *Jump.getParent();
  ArrayRef<MachineBasicBlock *> Targets =
      MF.getJumpTableInfo()
          ->getJumpTables()[Jump.getOperand(1).getIndex()]
          .MBBs;
  auto Reaches = [&](const MachineBasicBlock *Target, unsigned Bits) {
    std::optional<unsigned> Distance = getDistance(MBB, *Target);
    return !Distance ||
           isUIntN(Bits + 1, *Distance + TII.getInstSizeInBytes(Jump));
  };
  bool FitsBytes =
      isUInt<9>(TII.getInstSizeInBytes(Jump)) &&
      all_of(Targets, [&](auto *Target) { return Reaches(Target, 8); });
  int Last = MBB.getNumber();
  for (const MachineBasicBlock *Target : Targets)
    if (Reaches(Target, 16))
      Last = std::max(Last, Target->getNumber());
  Jump.setDesc(TII.get(ARM::BR_TABLE));
  MachineInstrBuilder(MF, Jump).addImm(FitsBytes ? 1 : 2).addImm(Last);
}

// An IT covers up to four instructions, each on one condition or its opposite.
// Only the last may jump.
void ThumbFinisher::addITBlocks(MachineBasicBlock &MBB,
                                bool CoversBranches) const {
  MachineOperand *State = nullptr;
  for (MachineInstr &MI : MBB) {
    if (MI.isDebugInstr())
      continue;
    if (!TII.isPredicated(MI) ||
        (MI.getOpcode() == ARM::Bcc && !CoversBranches)) {
      State = nullptr;
      continue;
    }
    int64_t Code = MI.getOperand(MI.findFirstPredOperandIdx()).getImm();
    // The lowest bit that is set ends the mask.
    int64_t Old = State ? State->getImm() : 1, End = Old & -Old;
    if (isSkipped(MI)) {
      ARMBuilder(MI)
          .emit(MI.isTerminator() ? ARM::SKIP_LAST : ARM::SKIP)
          .imm(Code)
          .insert();
    } else if (End != 1 && Old >> 5 == Code >> 1 && !RestrictIT) {
      State->setImm((Code & 1 ? Old : Old ^ End) | End >> 1);
    } else {
      State = &ARMBuilder(MI)
                   .emit(MI.isTerminator() ? ARM::IT_LAST : ARM::IT)
                   .imm(Code << 4 | 8)
                   .insert()
                   ->getOperand(0);
    }
    if (MI.isTerminator())
      State = nullptr;
  }
}

/// The printer marks the function's own entry.
static void markTargets(MachineBasicBlock &MBB) {
  auto Mark = [&](MachineBasicBlock::iterator Before) {
    ARMBuilder(MBB, Before, MBB.findDebugLoc(Before)).emit(ARM::BTI).insert();
  };
  if (MBB.hasAddressTaken() || MBB.isEHPad())
    Mark(MBB.SkipPHIsAndLabels(MBB.begin()));
  if (!MBB.getParent()->exposesReturnsTwice() ||
      MBB.getParent()->getSubtarget().hasFeature(ARM::FeatureNoPadAfterSetJump))
    return;
  // A call through a register might be to setjmp too.
  for (MachineInstr &MI : MBB) {
    if (!MI.isCall() || MI.isReturn())
      continue;
    const MachineOperand &Callee = MI.getOperand(0);
    const auto *Known =
        Callee.isGlobal() ? dyn_cast<Function>(Callee.getGlobal()) : nullptr;
    if (!Known || Known->hasFnAttribute(Attribute::ReturnsTwice))
      Mark(std::next(MI.getIterator()));
  }
}

void ThumbFinisher::run() {
  if (ARMFrameLowering::marksTargets(MF.getFunction()))
    for_each(MF, markTargets);
  for (MachineBasicBlock &MBB : MF)
    shorten(MBB);
  measure();
  constexpr unsigned BranchReach = 1 << 20;
  for (MachineBasicBlock &MBB : MF) {
    joinZeroTest(MBB);
    if (!MBB.empty() && MBB.back().getOpcode() == ARM::BR_JT)
      sizeTable(MBB.back());
    addITBlocks(MBB, Starts.back() + LiteralBytes >= BranchReach);
  }
}

void ARM::finishThumb(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  if (ST.isThumb() && !ST.isThumb1())
    ThumbFinisher(MF).run();
}
