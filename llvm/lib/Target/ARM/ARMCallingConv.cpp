// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The procedure call standard, AAPCS, in its base and VFP variants. The rule
// numbers are those of its section on parameter passing.

#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"

using namespace llvm;
using isel::CallPart;

static constexpr MCPhysReg CoreRegs[] = {ARM::R0, ARM::R1, ARM::R2, ARM::R3};

namespace {

class Allocator {
public:
  Allocator(bool UseVFP, const ARMSubtarget &ST)
      : UseVFP(UseVFP), IsBigEndian(!ST.isLittleEndian()) {}

  void place(MutableArrayRef<CallPart> Parts);
  /// Gives \p Part the core registers that are left, as if it began there.
  void placeRest(CallPart &Part) const;

  unsigned NextStack = 0;

private:
  void placeOnStack(MutableArrayRef<CallPart> Parts, Align Alignment);
  void placeInVFP(MutableArrayRef<CallPart> Parts, Align Alignment);
  void placeInCore(MutableArrayRef<CallPart> Parts, Align Alignment);

  bool UseVFP, IsBigEndian;
  unsigned NextCore = 0;
  /// A bit for each of s0 to s15.
  unsigned UsedSingles = 0;
};

} // namespace

static unsigned sizeOf(const CallPart &Part) {
  return Part.Flags.isByVal() ? alignTo(Part.Flags.getByValSize(), 4)
                              : Part.VT.getStoreSize().getFixedValue();
}

void Allocator::placeOnStack(MutableArrayRef<CallPart> Parts, Align Alignment) {
  NextStack = alignTo(NextStack, std::min(Alignment, Align(8)));
  for (CallPart &Part : Parts) {
    Part.Offset = int(NextStack);
    Part.StackBytes = sizeOf(Part);
    NextStack += Part.StackBytes;
  }
}

void Allocator::placeInVFP(MutableArrayRef<CallPart> Parts, Align Alignment) {
  unsigned Singles = sizeOf(Parts[0]) / 4, Count = Parts.size() * Singles;
  const TargetRegisterClass &Class =
      Singles == 2 ? ARM::DPRRegClass : ARM::SPRRegClass;
  // Only a quadword vector asks for 16 bytes, and it takes a Q register.
  unsigned Stride = Alignment == 16 ? 4 : Singles;
  // C.1: the lowest free run, which may fill a gap.
  for (unsigned First = 0; First + Count <= 16; First += Stride) {
    unsigned Run = maskTrailingOnes<unsigned>(Count) << First;
    if (UsedSingles & Run)
      continue;
    UsedSingles |= Run;
    for (auto [I, Part] : enumerate(Parts))
      Part.Regs = Class.getRegisters().slice(First / Singles + I, 1);
    return;
  }
  // C.2
  UsedSingles = 0xffff;
  placeOnStack(Parts, Alignment);
}

void Allocator::placeRest(CallPart &Part) const {
  Part.Regs = ArrayRef(CoreRegs).drop_front(NextCore);
  Part.Offset = Part.Regs.empty() ? int(NextStack) : -4 * int(Part.Regs.size());
}

void Allocator::placeInCore(MutableArrayRef<CallPart> Parts, Align Alignment) {
  // C.3
  if (Alignment >= 8)
    NextCore = alignTo(NextCore, 2);
  unsigned Words = 0;
  for (const CallPart &Part : Parts)
    Words += sizeOf(Part) / 4;
  // C.5: an argument is split only if it is the first on the stack.
  if (NextCore + Words > std::size(CoreRegs) && NextStack != 0)
    NextCore = std::size(CoreRegs);

  while (!Parts.empty() && NextCore != std::size(CoreRegs)) {
    CallPart &Part = Parts.front();
    placeRest(Part);
    Part.Regs = Part.Regs.take_front(sizeOf(Part) / 4);
    // A double lies in its registers as it would in memory.
    static constexpr MCPhysReg HighFirst[] = {ARM::R1, ARM::R0, ARM::R3,
                                              ARM::R2};
    if (IsBigEndian && Part.VT == MVT::f64)
      Part.Regs = ArrayRef(HighFirst).slice(NextCore, 2);
    Part.StackBytes = sizeOf(Part) - 4 * Part.Regs.size();
    NextCore += Part.Regs.size();
    NextStack += Part.StackBytes;
    Parts = Parts.drop_front();
  }
  if (!Parts.empty())
    placeOnStack(Parts, Alignment);
}

void Allocator::place(MutableArrayRef<CallPart> Parts) {
  while (!Parts.empty()) {
    const ISD::ArgFlagsTy &Flags = Parts[0].Flags;
    // Swift's context and error, as ARMLowerSwift.cpp leaves them.
    if (Flags.isSwiftSelf() || Flags.isNest()) {
      static constexpr MCPhysReg Own[] = {ARM::R10, ARM::R8};
      Parts[0].Regs = Own[Flags.isNest()];
      Parts = Parts.drop_front();
      continue;
    }
    size_t Count = 1;

    if (Flags.isInConsecutiveRegs())
      while (!Parts[Count - 1].Flags.isInConsecutiveRegsLast())
        ++Count;
    Align Alignment = Flags.getNonZeroMemAlign();
    if (!Flags.isByVal())
      Alignment =
          std::max({Flags.isInConsecutiveRegs() ? Alignment : Align(1),
                    Flags.getNonZeroOrigAlign(), Align(sizeOf(Parts[0]))});
    if (UseVFP && Parts[0].VT.isFloatingPoint())
      placeInVFP(Parts.take_front(Count), Alignment);
    else
      placeInCore(Parts.take_front(Count), std::max(Alignment, Align(4)));
    Parts = Parts.drop_front(Count);
  }
}

// On ARM, the conventions that promise to preserve more preserve what AAPCS
// does.
bool ARMTargetLowering::supportsCallingConv(CallingConv::ID Convention) const {
  using namespace CallingConv;
  return is_contained({C, Fast, Cold, PreserveMost, PreserveAll, Swift,
                       SwiftTail, ARM_AAPCS},
                      Convention) ||
         (Convention == ARM_AAPCS_VFP && ST.hasVFP());
}

bool ARMTargetLowering::usesVFPRegisters(const isel::CallPlan &Plan) const {
  const auto &TM = static_cast<const ARMTargetMachine &>(getTargetMachine());
  return !Plan.IsVarArg && Plan.Convention != CallingConv::ARM_AAPCS &&
         Plan.Convention != ARM::NonSecure &&
         (Plan.Convention == CallingConv::ARM_AAPCS_VFP ||
          Plan.Convention == ARM::NonSecureVFP || TM.passesFloatsInVFP());
}

void ARMTargetLowering::placeArguments(isel::CallPlan &Plan) const {
  Allocator Arguments(usesVFPRegisters(Plan), ST);
  Arguments.place(Plan.Parts);
  Arguments.placeRest(Plan.Unnamed);
  Plan.StackSize = Arguments.NextStack;
}

void ARMTargetLowering::placeResults(isel::CallPlan &Plan) const {
  Allocator(usesVFPRegisters(Plan), ST).place(Plan.Parts);
}

static bool isQuadVector(Type *Ty, const DataLayout &DL) {
  return Ty->isVectorTy() && DL.getTypeSizeInBits(Ty) == 128;
}

// Vectors of 64 and 128 bits travel as doubles do, with NEON or without.
Type *ARMTargetLowering::getCarrierType(Type *Ty, const DataLayout &DL) const {
  Type *Double = Type::getDoubleTy(Ty->getContext());
  if (Ty->is16bitFPTy())
    return Type::getFloatTy(Ty->getContext());
  if (isQuadVector(Ty, DL))
    return ArrayType::get(Double, 2);
  if (Ty->isVectorTy() && DL.getTypeSizeInBits(Ty) == 64)
    return Double;
  return CPUTargetLowering::getCarrierType(Ty, DL);
}

MaybeAlign ARMTargetLowering::getCarrierAlign(Type *Ty,
                                              const DataLayout &DL) const {
  while (Ty->isAggregateType() && Ty->getNumContainedTypes() != 0)
    Ty = Ty->getContainedType(0);
  return isQuadVector(Ty, DL) ? MaybeAlign(16) : std::nullopt;
}

/// The one type that all leaves of \p Ty have, or null.
static Type *getCommonLeaf(Type *Ty) {
  if (!Ty->isAggregateType())
    return Ty;
  auto Leaves = to_vector(map_range(Ty->subtypes(), getCommonLeaf));
  return !Leaves.empty() && all_equal(Leaves) ? Leaves[0] : nullptr;
}

// clang passes a homogeneous aggregate as itself, and any other small struct as
// an array of integers.
bool ARMTargetLowering::functionArgumentNeedsConsecutiveRegisters(
    Type *Ty, CallingConv::ID, bool, const DataLayout &) const {
  Type *Leaf = getCommonLeaf(Ty);
  return Leaf && Ty->isAggregateType() &&
         (Leaf->isFloatingPointTy() || Ty->isArrayTy());
}
