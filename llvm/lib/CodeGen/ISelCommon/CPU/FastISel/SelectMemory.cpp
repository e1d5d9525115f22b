// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// FastISel for addresses, loads, stores, dynamic allocas and atomics.

#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUFastISel.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"

using namespace llvm;
using namespace llvm::isel;

void CPUFastISel::addIndices(Address &Addr, const GetElementPtrInst &GEP) {
  for (auto It = gep_type_begin(GEP), End = gep_type_end(GEP); It != End;
       ++It) {
    const auto *Known = dyn_cast<ConstantInt>(It.getOperand());
    if (StructType *Struct = It.getStructTypeOrNull()) {
      Addr.Offset += int64_t(
          DL.getStructLayout(Struct)->getElementOffset(Known->getZExtValue()));
      continue;
    }
    auto Stride = int64_t(It.getSequentialElementStride(DL));
    if (Known) {
      Addr.Offset += Known->getSExtValue() * Stride;
      continue;
    }
    if (Addr.Index)
      Addr = Address::ofRegister(Emitter.emitAddress(Addr));
    const Value *Index = It.getOperand();
    if (const auto *Product = dyn_cast<BinaryOperator>(Index);
        Product && isFoldedIntoUser(*Product)) {
      unsigned Factor = isa<ConstantInt>(Product->getOperand(1));
      Index = Product->getOperand(1 - Factor);
      Stride = int32_t(
          uint64_t(Stride) *
          cast<ConstantInt>(Product->getOperand(Factor))->getZExtValue());
    }
    Addr.Index = getReg(Index);
    if (isPowerOf2_64(Stride))
      Addr.Shift = Log2_64(Stride);
    else
      Addr.Index =
          emitBinary(ISD::MUL, WordVT, Addr.Index, Source::constant(Stride));
  }
  Addr.Offset = SignExtend64(Addr.Offset, WordVT.getSizeInBits());
}

Address CPUFastISel::computeAddress(const Value *Pointer) {
  SmallVector<const GetElementPtrInst *, 4> Chain;
  while (isa<GetElementPtrInst>(Pointer) && !Values.contains(Pointer)) {
    Chain.push_back(cast<GetElementPtrInst>(Pointer));
    Pointer = Chain.back()->getPointerOperand();
  }
  const auto *Alloca = dyn_cast<AllocaInst>(Pointer);
  auto Slot = Alloca ? FuncInfo.StaticAllocaMap.find(Alloca)
                     : FuncInfo.StaticAllocaMap.end();
  const auto *Global = dyn_cast<GlobalValue>(Pointer);
  Address Addr = Slot != FuncInfo.StaticAllocaMap.end()
                     ? Address::ofSlot(Slot->second)
                 : Global && Emitter.isAbsolute(*Global)
                     ? Address::ofGlobal(Global)
                     : Address::ofRegister(getReg(Pointer));
  for (const GetElementPtrInst *GEP : reverse(Chain))
    addIndices(Addr, *GEP);
  return Addr;
}

static AtomicOrdering getOrdering(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->getOrdering();
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getOrdering();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Update->getOrdering();
  return cast<AtomicCmpXchgInst>(I).getMergedOrdering();
}

MachineMemOperand *CPUFastISel::describeAccess(const Instruction &I,
                                               const Value *Pointer, MVT VT,
                                               Align Alignment,
                                               unsigned Offset) {
  auto Flags = MachineMemOperand::MONone;
  if (!isa<StoreInst>(I))
    Flags |= MachineMemOperand::MOLoad;
  if (!isa<LoadInst>(I))
    Flags |= MachineMemOperand::MOStore;
  if (I.isVolatile())
    Flags |= MachineMemOperand::MOVolatile;
  return MF->getMachineMemOperand(MachinePointerInfo(Pointer, Offset), Flags,
                                  LLT::scalar(VT.getStoreSizeInBits()),
                                  Alignment, AAMDNodes(), nullptr,
                                  SyncScope::System, getOrdering(I));
}

/// The type of each access to a \p Whole that is held in \p Part registers.
static MVT getAccessVT(MVT Whole, MVT Part) {
  return Whole.bitsLT(Part) ? Whole : Part;
}

bool CPUFastISel::selectLoad(const LoadInst &I) {
  const Value *Pointer = I.getPointerOperand();
  Address Addr = computeAddress(Pointer);
  SmallVector<Register, 2> Result;
  auto Load = [&](MVT Whole, unsigned Start) {
    MVT VT = getAccessVT(Whole, TLI.getRegisterType(Whole));
    for (unsigned At = Start; At < Start + Whole.getStoreSize();
         At += VT.getStoreSize())
      Result.push_back(Emitter.emitLoad(
          VT, Addr + At, describeAccess(I, Pointer, VT, I.getAlign(), At)));
  };
  if (I.getType()->isAggregateType()) {
    SmallVector<EVT, 0> Members;
    SmallVector<uint64_t, 0> Offsets;
    ComputeValueVTs(TLI, DL, I.getType(), Members, &Offsets, 0);
    for (auto [Member, Offset] : zip_equal(Members, Offsets))
      Load(Member.getSimpleVT(), Offset);
  } else if (MVT Whole = getValueVT(I.getType());
             I.isAtomic() && TLI.getRegisterType(Whole).bitsLT(Whole)) {
    auto [Low, High] = Emitter.emitAtomicPairLoad(
        Emitter.emitAddress(Addr),
        describeAccess(I, Pointer, Whole, I.getAlign(), 0));
    return define(I, {Low, High});
  } else {
    Load(Whole, 0);
  }
  return define(I, reorderWords(I.getType(), Result));
}

bool CPUFastISel::selectStore(const StoreInst &I) {
  const Value *Pointer = I.getPointerOperand(), *V = I.getValueOperand();
  MVT Whole = getValueVT(V->getType());
  MVT VT = getAccessVT(Whole, TLI.getRegisterType(Whole));
  Registers Regs = Whole == MVT::i1 ? getExtended(V, false) : getRegs(V);
  Address Addr = computeAddress(Pointer);
  unsigned At = 0;
  for (Register Reg : reorderWords(V->getType(), Regs)) {
    Emitter.emitStore(VT, Reg, Addr + At,
                      describeAccess(I, Pointer, VT, I.getAlign(), At));
    At += VT.getStoreSize();
  }
  return true;
}

bool CPUFastISel::selectAlloca(const AllocaInst &I) {
  if (I.isStaticAlloca())
    return true;
  Align StackAlign = MF->getSubtarget().getFrameLowering()->getStackAlign();
  Align Alignment = std::max(I.getAlign(), StackAlign);
  MFI.CreateVariableSizedObject(Alignment, &I);

  auto ElementSize = int64_t(DL.getTypeAllocSize(I.getAllocatedType()));
  Register Size = emitBinary(ISD::MUL, WordVT, getReg(I.getArraySize()),
                             Source::constant(ElementSize));
  Register StackPointer = TLI.getStackPointerRegisterToSaveRestore();
  Register Top = Emitter.copy(TLI.getRegClassFor(WordVT), StackPointer);
  Top = emitBinary(ISD::AND, WordVT, emitBinary(ISD::SUB, WordVT, Top, Size),
                   Source::constant(-int64_t(Alignment.value())));
  Emitter.copy(StackPointer, Top);
  return define(I, Top);
}

bool CPUFastISel::selectAtomicUpdate(const AtomicRMWInst &I) {
  const Value *Pointer = I.getPointerOperand();
  Register Operand = getReg(I.getValOperand());
  return define(I, Emitter.emitAtomicUpdate(
                       I.getOperation(), getReg(Pointer), Operand,
                       describeAccess(I, Pointer, getValueVT(I.getType()),
                                      I.getAlign(), 0)));
}

bool CPUFastISel::selectCompareSwap(const AtomicCmpXchgInst &I) {
  const Value *Pointer = I.getPointerOperand();
  Type *Ty = I.getCompareOperand()->getType();
  Registers Expected = getExtended(I.getCompareOperand(), /*Signed=*/false);
  Registers Desired = getRegs(I.getNewValOperand());
  SmallVector<Register, 3> Result = Emitter.emitCompareSwap(
      getReg(Pointer), Expected, Desired,
      describeAccess(I, Pointer, getValueVT(Ty), I.getAlign(), 0));
  Condition Swapped =
      Emitter.emitCompare(CmpInst::ICMP_EQ, getRegisterVT(Ty), Result,
                          SmallVector<Source, 2>(Expected));
  Result.push_back(Emitter.emitBoolean(Swapped));
  return define(I, Result);
}
