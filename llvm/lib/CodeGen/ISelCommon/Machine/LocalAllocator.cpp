// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Allocates registers in one backward walk over each block. A value takes a
// register at its last use and gives it up at its definition. One that leaves
// its block, or loses its register, is stored to a slot after each definition.
//
// Whatever needs an operand in a certain register gets a copy to that register.
// The walk comes to the copy next, and drops it if its source can be there.

#include "llvm/CodeGen/ISelCommon/Machine/LocalAllocator.h"
#include "Descriptions.h"
#include "Homes.h"
#include "RegisterFile.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

using Role = RegisterFile::Role;
using ClassFilter = function_ref<bool(const TargetRegisterClass &)>;

/// What is known of a virtual register. A resident one has its register in
/// every block.
struct Lifetime {
  enum Reaches : uint8_t { Unseen, Unwanted, OneBlock, ManyBlocks, Resident };
  static constexpr int NoSlot = -1;

  bool isStored() const { return Reach == ManyBlocks || Slot != NoSlot; }

  Reaches Reach = Unseen;
  MCPhysReg Reg = 0;
  /// The register that its definition copies.
  MCPhysReg Origin = 0;
  /// Its place among those that have a register.
  uint16_t Index = 0;
  int Slot = NoSlot;
  Homes::Until End = Homes::ThisBlock;
};

/// Those of one instruction that matter, by what is to be done with them.
struct Operands {
  using Group = SmallVector<MachineOperand *, 8>;

  Group NamedDefs, NamedUses, Defs, Uses;
  const uint32_t *Mask = nullptr;
  /// Whether a result's register is taken while the sources are read.
  bool Overlaps = false;
};

class Allocator {
public:
  Allocator(MachineFunction &MF, ClassFilter IsWanted, bool SetsAside)
      : MF(MF), MRI(MF.getRegInfo()), TII(*MF.getSubtarget().getInstrInfo()),
        TRI(*MF.getSubtarget().getRegisterInfo()), IsWanted(IsWanted),
        Preserved(
            TRI.getCallPreservedMask(MF, MF.getFunction().getCallingConv())),
        File(TRI), Storage(MF, Preserved, SetsAside),
        Values(MRI.getNumVirtRegs()) {}

  void run();

private:
  Lifetime &get(Register V) { return Values[V.virtRegIndex()]; }
  Lifetime &meet(Register V);
  int getSlot(Register V);
  void hold(Register V, MCRegister Reg);
  void release(Register V);
  void reload(Register V, MachineBasicBlock::iterator Before);
  bool isFresh(Register V) const;
  void evict(Register V, bool MayMove);
  void vacate(MCRegister Reg, bool MayMove);
  void sortHeld();
  void evictClobbered(const uint32_t *Mask);

  MCRegister findFree(const TargetRegisterClass &Class, Role As) const;
  MCRegister findCheapest(const TargetRegisterClass &Class, Role As) const;
  MCRegister findHint(const MachineOperand &Op);
  MCRegister place(MachineOperand &Op, Role As);
  void placeResident(MachineOperand &Op);

  void takeNamed(ArrayRef<MachineOperand *> Named, bool MayMove);
  void define(MachineOperand &Op);
  void tie(MachineOperand &Op);
  void use(MachineOperand &Op);
  void copyTo(MCRegister Reg, const MachineOperand &Source);
  void expandTuple();
  bool isUnused();
  bool avoidCopy();
  Operands sortOperands();
  bool allocate();
  void allocateBlock();

  void noteDescription();

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  ClassFilter IsWanted;
  const uint32_t *Preserved, *LastMask = nullptr;

  RegisterFile File;
  Homes Storage;
  SmallVector<Lifetime, 128> Values;
  /// The values that have a register.
  SmallVector<Register, 32> Held;
  MachineBasicBlock *Block = nullptr;
  MachineInstr *MI = nullptr;

  Descriptions Debug;
  /// The step of the next instruction that may change any register.
  unsigned NextUpheaval = 0;
};

} // namespace

static Role getRole(const MachineOperand &Op) {
  if (Op.isUse())
    return Role::Read;
  bool IsEarly = Op.isEarlyClobber() || Op.isTied() || Op.getSubReg() ||
                 Op.getParent()->isRegSequence();
  return IsEarly ? Role::Both : Role::Written;
}

Lifetime &Allocator::meet(Register V) {
  Lifetime &Value = get(V);
  if (Value.Reach != Lifetime::Unseen)
    return Value;
  if (!IsWanted(*MRI.getRegClass(V))) {
    Value.Reach = Lifetime::Unwanted;
    return Value;
  }
  Value.Reach = Lifetime::OneBlock;
  for (const MachineOperand &Op : MRI.reg_operands(V)) {
    const MachineInstr &Other = *Op.getParent();
    // A debugger needs the address of a variable array all along.
    if (Op.isDebug() ? Other.isIndirectDebugValue()
                     : Other.getParent() != Block) {
      Value.End = Storage.findEnd(V);
      Value.Reg = Storage.takeRegister(*MRI.getRegClass(V), Value.End);
      Value.Reach = Value.Reg ? Lifetime::Resident : Lifetime::ManyBlocks;
      break;
    }
    if (Op.isDef() && Other.isCopy() &&
        Other.getOperand(1).getReg().isPhysical())
      Value.Origin = Other.getOperand(1).getReg();
  }
  return Value;
}

// A debugger reads a variable's slot after the program has done with it.
int Allocator::getSlot(Register V) {
  Lifetime &Value = get(V);
  if (Value.Slot == Lifetime::NoSlot) {
    bool IsDescribed =
        any_of(MRI.use_operands(V), std::mem_fn(&MachineOperand::isDebug));
    Value.Slot = Storage.takeSlot(*MRI.getRegClass(V),
                                  IsDescribed ? Homes::Forever : Value.End);
  }
  return Value.Slot;
}

void Allocator::hold(Register V, MCRegister Reg) {
  get(V).Reg = Reg;
  get(V).Index = Held.size();
  Held.push_back(V);
  File.setHolder(Reg, V);
}

void Allocator::release(Register V) {
  Lifetime &Value = get(V);
  File.setHolder(std::exchange(Value.Reg, 0), {});
  get(Held.back()).Index = Value.Index;
  Held[Value.Index] = Held.back();
  Held.pop_back();
}

void Allocator::reload(Register V, MachineBasicBlock::iterator Before) {
  TII.loadRegFromStackSlot(*Block, Before, get(V).Reg, getSlot(V),
                           MRI.getRegClass(V), &TRI, V);
  release(V);
}

/// Whether \p V is defined nearby, and since the last call.
bool Allocator::isFresh(Register V) const {
  constexpr unsigned Nearby = 24;
  unsigned Seen = 0;
  for (const MachineInstr *Earlier = MI; Earlier && Seen != Nearby;
       Earlier = Earlier->getPrevNode()) {
    if (Earlier->definesRegister(V, nullptr))
      return true;
    if (Earlier->isCall())
      break;
    Seen += !Earlier->isDebugInstr();
  }
  return false;
}

/// \p V comes to its register only after the current instruction.
void Allocator::evict(Register V, bool MayMove) {
  NextUpheaval = File.getStep();
  auto After = std::next(MachineBasicBlock::iterator(MI));
  MCRegister Other = MayMove && !get(V).isStored() && isFresh(V)
                         ? findFree(*MRI.getRegClass(V), Role::Both)
                         : MCRegister();
  if (!Other || !MachineOperand::clobbersPhysReg(Preserved, Other))
    return reload(V, After);
  BuildMI(*Block, After, {}, TII.get(TargetOpcode::COPY), get(V).Reg)
      .addReg(Other);
  release(V);
  hold(V, Other);
}

void Allocator::vacate(MCRegister Reg, bool MayMove) {
  for (MCRegUnit Unit : TRI.regunits(Reg))
    if (Register Holder = File.getHolder(Unit); Holder.isVirtual())
      evict(Holder, MayMove);
}

/// Values that leave together, last first, then get slots in the order of their
/// registers, and a target can load two at once.
void Allocator::sortHeld() {
  if (Held.size() < 2)
    return;
  sort(Held, [&](Register A, Register B) { return get(A).Reg < get(B).Reg; });
  for (auto [Index, V] : enumerate(Held))
    get(V).Index = Index;
}

void Allocator::evictClobbered(const uint32_t *Mask) {
  NextUpheaval = File.getStep();
  if (std::exchange(LastMask, Mask) != Mask)
    MRI.addPhysRegsUsedFromRegMask(Mask);
  sortHeld();
  for (size_t I = Held.size(); I--;)
    if (MachineOperand::clobbersPhysReg(Mask, get(Held[I]).Reg))
      evict(Held[I], /*MayMove=*/false);
}

/// A register that the prologue would have to save comes last.
MCRegister Allocator::findFree(const TargetRegisterClass &Class,
                               Role As) const {
  MCRegister Saved;
  for (MCPhysReg Reg : Class.getRawAllocationOrder(MF)) {
    bool IsSaved = !MachineOperand::clobbersPhysReg(Preserved, Reg);
    if ((IsSaved && Saved) || Storage.isTaken(Reg) || !File.isFree(Reg, As))
      continue;
    if (!IsSaved)
      return Reg;
    Saved = Reg;
  }
  return Saved;
}

/// The register whose holders take the fewest loads and stores to evict.
MCRegister Allocator::findCheapest(const TargetRegisterClass &Class,
                                   Role As) const {
  constexpr unsigned Never = UINT16_MAX;
  MCRegister Best;
  unsigned Least = Never;
  for (MCPhysReg Reg : Class.getRawAllocationOrder(MF)) {
    unsigned Cost = Storage.isTaken(Reg) ? Never : 0;
    for (MCRegUnit Unit : TRI.regunits(Reg)) {
      Register Holder = File.getHolder(Unit);
      if (Holder == RegisterFile::Named || File.isClaimed(Unit, As))
        Cost += Never;
      else if (Holder)
        Cost += Values[Holder.virtRegIndex()].isStored() ? 1 : 2;
    }
    if (Cost < Least) {
      Best = Reg;
      Least = Cost;
    }
    if (Least == 1)
      break;
  }
  return Best;
}

/// The register in which \p Op would make the current copy needless.
MCRegister Allocator::findHint(const MachineOperand &Op) {
  if (!MI->isCopy())
    return {};
  Register Other = MI->getOperand(Op.isDef()).getReg();
  if (!Other.isPhysical())
    return {};
  return Op.getSubReg() ? TRI.getMatchingSuperReg(Other, Op.getSubReg(),
                                                  MRI.getRegClass(Op.getReg()))
                        : Other.asMCReg();
}

/// Puts a register in place of the value that \p Op names, and returns the
/// whole of it.
MCRegister Allocator::place(MachineOperand &Op, Role As) {
  Register V = Op.getReg();
  MCRegister Reg = get(V).Reg;
  if (!Reg) {
    const TargetRegisterClass &Class = *MRI.getRegClass(V);
    auto Fits = [&](MCRegister Hint) {
      return Hint && Class.contains(Hint) && !Storage.isTaken(Hint) &&
             File.isFree(Hint, As);
    };
    if (!Fits(Reg = findHint(Op)) && !Fits(Reg = get(V).Origin))
      Reg = findFree(Class, As);
    if (!Reg) {
      Reg = findCheapest(Class, As);
      if (!Reg) {
        diagnose(MF.getFunction(),
                 MI->isInlineAsm()
                     ? "inline assembly needs more registers than there are"
                     : "an instruction has no register left, which is a bug in "
                       "the compiler",
                 MI->getDebugLoc());
        Reg = *Class.begin();
      }
      vacate(Reg, /*MayMove=*/false);
    }
    hold(V, Reg);
  }
  if (Op.isDef() && Debug.isWaiting())
    Debug.noteDefinition(V, Reg,
                         std::max(File.findNextWrite(Reg), NextUpheaval));
  File.claim(Reg, As);
  Op.setReg(Op.getSubReg() ? TRI.getSubReg(Reg, Op.getSubReg()) : Reg);
  Op.setSubReg(0);
  return Reg;
}

void Allocator::placeResident(MachineOperand &Op) {
  MCRegister Reg = get(Op.getReg()).Reg;
  if (!Block->isLiveIn(Reg) && !Block->isEntryBlock())
    Block->addLiveIn(Reg);
  Op.substPhysReg(Reg, TRI);
  if (Op.isDef())
    Op.setIsDead(false);
  else
    Op.setIsKill(false);
}

/// Clears the registers that the current instruction names.
void Allocator::takeNamed(ArrayRef<MachineOperand *> Named, bool MayMove) {
  for (const MachineOperand *Op : Named)
    File.claim(Op->getReg(), getRole(*Op));
  for (const MachineOperand *Op : Named)
    vacate(Op->getReg(), MayMove);
}

void Allocator::define(MachineOperand &Op) {
  Register V = Op.getReg();
  bool KeepsRest = Op.readsReg();
  MCRegister Reg = place(Op, getRole(Op));
  Op.setIsUndef(false);
  if (get(V).isStored() && !MI->isImplicitDef()) {
    Op.setIsDead(false);
    TII.storeRegToStackSlot(*Block, std::next(MachineBasicBlock::iterator(MI)),
                            Reg, /*isKill=*/false, getSlot(V),
                            MRI.getRegClass(V), &TRI, V);
  }
  if (!KeepsRest)
    release(V);
}

/// Has \p Source in \p Reg just before the current instruction.
void Allocator::copyTo(MCRegister Reg, const MachineOperand &Source) {
  File.setHolder(Reg, RegisterFile::Named);
  MachineInstrBuilder Copy =
      BuildMI(*Block, MI, MI->getDebugLoc(),
              TII.get(Source.isUndef() ? TargetOpcode::IMPLICIT_DEF
                                       : TargetOpcode::COPY),
              Reg);
  if (!Source.isUndef())
    Copy.addReg(Source.getReg(), 0, Source.getSubReg());
}

void Allocator::expandTuple() {
  MCRegister Whole = MI->getOperand(0).getReg();
  if (MI->isInsertSubreg())
    copyTo(Whole, MI->getOperand(1));
  for (unsigned I = MI->isInsertSubreg() ? 2 : 1; I < MI->getNumOperands();
       I += 2)
    copyTo(TRI.getSubReg(Whole, MI->getOperand(I + 1).getImm()),
           MI->getOperand(I));
}

/// A doubleword in two registers is often wanted for only one of them.
bool Allocator::isUnused() {
  if (MI->getDesc().getNumDefs() != 1)
    return false;
  Register V = MI->getOperand(0).getReg();
  bool SawStore = false;
  return V.isVirtual() && !get(V).Reg && meet(V).Reach == Lifetime::OneBlock &&
         !get(V).isStored() && hasSingleElement(MI->all_defs()) &&
         MI->isSafeToMove(nullptr, SawStore);
}

/// Does without a copy whose result this block does not read. If others do, as
/// with a phi's, it is just a store.
bool Allocator::avoidCopy() {
  const MachineOperand &To = MI->getOperand(0), &From = MI->getOperand(1);
  Register V = To.getReg(), Source = From.getReg();
  if (!V.isVirtual() || To.getSubReg() || meet(V).Reach == Lifetime::Unwanted ||
      get(V).Reg)
    return false;
  // An unused argument may as well stay in its register, for a debugger.
  if (!get(V).isStored())
    return Source.isVirtual() || Storage.isTaken(Source) ||
           !File.isFree(Source, Role::Written);
  const TargetRegisterClass &Class = *MRI.getRegClass(V);
  if (From.isUndef() || From.getSubReg() ||
      !(Source.isVirtual()
            ? Class.hasSubClassEq(MRI.getRegClass(Source))
            : Class.contains(Source) && !Storage.isTaken(Source)))
    return false;
  TII.storeRegToStackSlot(*Block, MI, Source, /*isKill=*/false, getSlot(V),
                          &Class, &TRI, V);
  return true;
}

Operands Allocator::sortOperands() {
  Operands Sorted;
  for (MachineOperand &Op : MI->operands()) {
    if (!Op.isReg()) {
      Sorted.Mask = Op.isRegMask() ? Op.getRegMask() : Sorted.Mask;
      continue;
    }
    Register Reg = Op.getReg();
    if (Reg.isVirtual() && meet(Reg).Reach == Lifetime::Resident &&
        (Op.isDef() || !Op.isTied())) {
      placeResident(Op);
      continue;
    }
    if (Reg.isVirtual() ? get(Reg).Reach == Lifetime::Unwanted
                        : !Reg || Storage.isTaken(Reg))
      continue;
    Sorted.Overlaps |= getRole(Op) == Role::Both;
    if (Op.isDef())
      (Reg.isVirtual() ? Sorted.Defs : Sorted.NamedDefs).push_back(&Op);
    else if (Reg.isVirtual())
      Sorted.Uses.push_back(&Op);
    else if (!Op.isUndef())
      Sorted.NamedUses.push_back(&Op);
  }
  // Those with the least choice go first, and then those with a register in
  // view.
  auto Rank = [&](const MachineOperand *Op) {
    return std::tuple(!Op->isTied(),
                      MRI.getRegClass(Op->getReg())->getNumRegs(),
                      !get(Op->getReg()).Origin, Op);
  };
  for (Operands::Group *Group : {&Sorted.Defs, &Sorted.Uses})
    if (Group->size() > 1)
      sort(*Group, [&](auto *A, auto *B) { return Rank(A) < Rank(B); });
  return Sorted;
}

/// Returns whether the current instruction is still needed.
bool Allocator::allocate() {
  if (MI->isCopy() ? avoidCopy() : isUnused())
    return false;

  auto [NamedDefs, NamedUses, Defs, Uses, Mask, Overlaps] = sortOperands();
  if (Mask)
    evictClobbered(Mask);
  takeNamed(NamedDefs, /*MayMove=*/!Mask);
  if (Overlaps)
    takeNamed(NamedUses, /*MayMove=*/false);
  for (MachineOperand *Op : Defs)
    define(*Op);
  for (const MachineOperand *Op : NamedDefs)
    File.setHolder(Op->getReg(), {});
  if ((MI->isRegSequence() || MI->isInsertSubreg()) &&
      MI->getOperand(0).getReg().isPhysical()) {
    expandTuple();
    return false;
  }

  takeNamed(NamedUses, /*MayMove=*/!Mask);
  for (const MachineOperand *Op : NamedUses)
    File.setHolder(Op->getReg(), RegisterFile::Named);
  for (MachineOperand *Op : Uses)
    use(*Op);
  return !MI->isIdentityCopy();
}

/// The other operands that name the same value can read it there too.
void Allocator::tie(MachineOperand &Op) {
  const MachineOperand &Result =
      MI->getOperand(MI->findTiedOperandIdx(Op.getOperandNo()));
  const MachineOperand Source = Op;
  if (!Source.isUndef())
    copyTo(Result.getReg(), Source);
  bool IsShared = !Result.isEarlyClobber() && !Source.isUndef();
  for (MachineOperand &Use : MI->all_uses()) {
    if (&Use == &Op ||
        (IsShared && !Use.isTied() && Use.isIdenticalTo(Source))) {
      Use.setIsKill(false);
      Use.setReg(Result.getReg());
      Use.setSubReg(0);
    }
  }
}

void Allocator::use(MachineOperand &Op) {
  Register V = Op.getReg();
  if (!V.isVirtual())
    return;
  if (Op.isTied())
    return tie(Op);
  bool IsLive = get(V).Reg || !Op.isUndef();
  Op.setIsKill(false);
  place(Op, Role::Read);
  if (!IsLive)
    release(V);
}

void Allocator::allocateBlock() {
  File.clear();
  NextUpheaval = File.getStep();
  for (const MachineBasicBlock *Next : Block->successors())
    if (!Next->isEHPad())
      for (const auto &LiveIn : Next->liveins())
        File.setHolder(LiveIn.PhysReg, RegisterFile::Named);
  for (MI = Block->empty() ? nullptr : &Block->back(); MI;) {
    File.advance();
    if (MI->isDebugValue())
      noteDescription();
    bool IsNeeded = MI->isDebugInstr() || allocate();
    MachineInstr *Done = std::exchange(MI, MI->getPrevNode());
    if (!IsNeeded)
      Done->eraseFromParent();
  }
  if (Held.empty())
    return;
  sortHeld();
  auto Start = Block->SkipPHIsAndLabels(Block->begin());
  while (!Held.empty())
    reload(Held.back(), Start);
}

void Allocator::noteDescription() {
  for (MachineOperand &Op : MI->debug_operands())
    if (Op.isReg() && Op.getReg().isVirtual() &&
        IsWanted(*MRI.getRegClass(Op.getReg())))
      Debug.add(Op, File.getStep(), get(Op.getReg()).Reg);
}

void Allocator::run() {
  for (MachineBasicBlock &Each : MF) {
    Block = &Each;
    Storage.enterNextBlock();
    allocateBlock();
  }
  Debug.complete(TRI, [&](Register V) {
    return get(V).Slot == Lifetime::NoSlot ? std::nullopt
                                           : std::optional(get(V).Slot);
  });
}

void isel::allocateClasses(MachineFunction &MF, ClassFilter IsWanted) {
  Allocator(MF, IsWanted, /*SetsAside=*/false).run();
}

static void allocateAll(MachineFunction &MF, bool SetsAside) {
  auto All = [](const TargetRegisterClass &) { return true; };
  Allocator(MF, All, SetsAside).run();
  MF.getRegInfo().clearVirtRegs();
  MF.getProperties()
      .set(MachineFunctionProperties::Property::NoVRegs)
      .set(MachineFunctionProperties::Property::TiedOpsRewritten);
}

void isel::allocateRegisters(MachineFunction &MF) {
  allocateAll(MF, /*SetsAside=*/false);
}

void isel::allocateAmpleRegisters(MachineFunction &MF) {
  allocateAll(MF, /*SetsAside=*/true);
}
