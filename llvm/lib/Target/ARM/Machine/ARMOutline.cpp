// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What LLVM's outliner may take out of a function, and how that is reached.
//
// An outlined function has no frame and makes no call that returns to it. So it
// finds the stack as its caller left it, and no unwinder or backtrace meets it.

#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "Machine/ARMLiteralPool.h"
#include "llvm/ADT/SmallSet.h"

using namespace llvm;
using namespace llvm::ARM;

/// A sequence ends its function, or ends in a call that becomes a jump, or
/// gains a return.
enum Ending : uint8_t { Returns, Calls, GoesOn };

bool ARMInstrInfo::shouldOutlineFromFunctionByDefault(
    MachineFunction &MF) const {
  return ST->isMClass() && MF.getFunction().hasMinSize();
}

bool ARMInstrInfo::isFunctionSafeToOutlineFrom(MachineFunction &MF,
                                               bool TakesShared) const {
  const Function &F = MF.getFunction();
  return (TakesShared || !F.hasLinkOnceODRLinkage()) && !F.hasSection() &&
         !MF.exposesReturnsTwice() && !ARMFrameLowering::maySign(F) &&
         !ARMFrameLowering::marksTargets(F) &&
         !F.hasFnAttribute("cmse_nonsecure_entry") &&
         !F.hasFnAttribute(Attribute::Naked) &&
         !ARMFrameLowering::isHandler(F, *ST) &&
         !ST->hasFeature(FeatureLongCalls) &&
         !ST->hasFeature(FeatureHardenCalls);
}

/// A jump to a weak function that is missing would not come back.
static bool canBecomeJump(const MachineInstr &Call, const ARMSubtarget &ST) {
  const MachineOperand &Callee = Call.getOperand(0);
  if (Call.getOpcode() == BLX)
    return tcGPRRegClass.contains(Callee.getReg());
  return Call.getOpcode() == BL && ST.has(TAIL_B) &&
         !(Callee.isGlobal() && Callee.getGlobal()->hasExternalWeakLinkage());
}

outliner::InstrType
ARMInstrInfo::getOutliningTypeImpl(MachineBasicBlock::iterator &MI,
                                   unsigned) const {
  using outliner::InstrType;
  MachineBasicBlock &MBB = *MI->getParent();
  unsigned Opcode = MI->getOpcode();
  if (Opcode == POP_RET ||
      ((Opcode == BX_RET || Opcode == TAIL_B) && ST->has(TAIL_B)))
    return InstrType::LegalTerminator;
  if (MI->isCall())
    return canBecomeJump(*MI, *ST) ? InstrType::LegalTerminator
                                   : InstrType::Illegal;
  auto Next = next_nodbg(MI, MBB.end());
  bool IsConstant =
      is_contained({MOVsym, MOVi32, LITERAL, VCONSTS, VCONSTD}, Opcode);
  bool IsBound =
      isMainline(MI->getDesc()) || isBeatwise(MI->getDesc()) ||
      (MI != MBB.begin() && isSkip(*std::prev(MI))) ||
      (!ST->isThumb1() && Next != MBB.end() && isZeroTest(*MI, *Next));
  return (MI->isPseudo() && !IsConstant) || IsBound || MI->isTerminator() ||
                 MI->hasUnmodeledSideEffects() ||
                 MI->getFlag(MachineInstr::FrameSetup) ||
                 MI->readsRegister(LR, nullptr) ||
                 MI->definesRegister(LR, nullptr) ||
                 MI->readsRegister(PC, nullptr)
             ? InstrType::Illegal
             : InstrType::Legal;
}

/// The outliner would take such a register for one that the sequence is given.
static bool readsPartOfResult(outliner::Candidate &Place,
                              const TargetRegisterInfo &TRI) {
  SmallSet<Register, 8> Results;
  for (const MachineInstr &MI : Place) {
    for (const MachineOperand &Op : MI.all_uses())
      if (Op.getReg() && !Results.contains(Op.getReg()) &&
          any_of(Results, [&](Register Own) {
            return TRI.regsOverlap(Own, Op.getReg());
          }))
        return true;
    for (const MachineOperand &Op : MI.all_defs())
      Results.insert(Op.getReg());
  }
  return false;
}

std::optional<outliner::OutlinedFunction>
ARMInstrInfo::getOutliningCandidateInfo(
    std::vector<outliner::Candidate> &Places) const {
  const MachineInstr &Last = Places.front().back();
  Ending Kind = Last.isReturn() ? Returns : Last.isCall() ? Calls : GoesOn;
  unsigned Bytes = 0, Overhead = Kind != GoesOn ? 0 : ST->isThumb() ? 2 : 4;
  for (const MachineInstr &MI : Places.front()) {
    if (Kind != Returns && MI.definesRegister(SP, nullptr) && !MI.isCall())
      return std::nullopt;
    Bytes += getEncodedSize(MI);
    // Half the time, the literal stays for another load.
    if (getLiteral(MI) || countFloatWords(MI))
      Bytes += 2, Overhead += 3;
  }
  // A linker's veneer may change r12 and the flags.
  const TargetRegisterInfo &TRI = *ST->getRegisterInfo();
  erase_if(Places, [&](outliner::Candidate &Place) {
    return &Place.getMF()->getSubtarget() != ST ||
           Place.isAnyUnavailableAcrossOrOutOfSeq({R12, CPSR}, TRI) ||
           (Kind == GoesOn && !Place.isAvailableAcrossAndOutOfSeq(LR, TRI));
  });
  if (Places.size() < 2 || readsPartOfResult(Places.front(), TRI))
    return std::nullopt;
  for (outliner::Candidate &Place : Places)
    Place.setCallInfo(Kind, 4);
  return outliner::OutlinedFunction(Places, Bytes, Overhead, Kind);
}

void ARMInstrInfo::buildOutlinedFrame(
    MachineBasicBlock &MBB, MachineFunction &MF,
    const outliner::OutlinedFunction &Outlined) const {
  if (Outlined.FrameConstructionID == Returns)
    return;
  ARMBuilder B(MBB, MBB.end(), {});
  if (Outlined.FrameConstructionID == GoesOn)
    return (void)B.emit(BX_RET).insert();
  MachineInstr &Call = MBB.back();
  B.emit(Call.getOpcode() == BL ? TAIL_B : TAIL_BX)
      .add(Call.getOperand(0))
      .insert();
  Call.eraseFromParent();
}

MachineBasicBlock::iterator ARMInstrInfo::insertOutlinedCall(
    Module &, MachineBasicBlock &MBB, MachineBasicBlock::iterator &Before,
    MachineFunction &Callee, outliner::Candidate &Place) const {
  Before =
      ARMBuilder(MBB, Before, Before->getDebugLoc())
          .emitRaw(Place.CallConstructionID == Returns ? LEAVE_THROUGH : BL)
          .addGlobalAddress(&Callee.getFunction());
  return Before;
}
