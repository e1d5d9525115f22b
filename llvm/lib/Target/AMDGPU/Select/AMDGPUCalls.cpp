// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The places of arguments, and the calls and returns of FastISel and
// GlobalISel. A value crosses as its words, in registers from v0 on and then on
// the stack.

#include "AMDGPUFrameLowering.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;
using namespace AMDGPU;

SmallVector<FormalWord, 8> AMDGPU::placeFormals(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  MachineFrameInfo &Frame = MF.getFrameInfo();
  ArgumentLayout Layout;
  SmallVector<FormalWord, 8> Words;
  for (const Argument &Arg : F.args()) {
    if (auto Block =
            findBlock(F.getAttributes().getParamAttrs(Arg.getArgNo()))) {
      uint64_t Offset = Layout.addBlock(*Block);
      Words.push_back(
          {FormalWord::SlotAddress,
           Frame.CreateFixedObject(Layout.StackBytes - Offset, int64_t(Offset),
                                   /*IsImmutable=*/false, /*isAliased=*/true)});
      if (F.getDataLayout().getTypeSizeInBits(Arg.getType()) == 64)
        Words.push_back({FormalWord::PrivateAperture, 0});
      continue;
    }
    SmallVector<LLT, 4> Scalars;
    computeValueLLTs(F.getDataLayout(), *Arg.getType(), Scalars);
    for (LLT Ty : Scalars)
      for (unsigned Bits = 0; Bits < Ty.getSizeInBits(); Bits += 32)
        if (std::optional<uint64_t> Offset = Layout.addWord())
          Words.push_back({FormalWord::InSlot,
                           Frame.CreateFixedObject(4, int64_t(*Offset),
                                                   /*IsImmutable=*/true)});
        else
          Words.push_back({FormalWord::InRegister, int(Layout.Registers) - 1});
  }
  return Words;
}

// A call with blocks has had all its stack words stored in IR.
std::pair<int64_t, unsigned> AMDGPU::placeOnStack(unsigned Word,
                                                  const Chip &C) {
  unsigned Offset = 4 * (Word - ArgumentRegisters),
           Near = Offset & maxUIntN(12);
  return {int64_t(Offset - Near) * C.getStackScale(), Near};
}

Register Emitter::readAtEntry(MCRegister Reg, MachineInstr *After) {
  if (Register Known = MRI.getLiveInVirtReg(Reg))
    return Known;
  Register Copy = create(isVector(Reg), SReg64RegClass.contains(Reg) ? 64 : 32);
  MRI.addLiveIn(Reg, Copy);
  MF.front().addLiveIn(Reg);
  BuildMI(MF.front(),
          After ? std::next(After->getIterator()) : MF.front().instr_begin(),
          DebugLoc(), TII.get(COPY), Copy)
      .addReg(Reg);
  return Copy;
}

SmallVector<Register, 8> Emitter::split(ArrayRef<Register> Values) {
  SmallVector<Register, 8> Words;
  for (Register Value : Values) {
    if (getBits(Value) == 32)
      Words.push_back(Value);
    else
      for (unsigned Part : {sub0, sub1})
        Words.push_back(copy(create(isVector(Value), 32), Value, Part));
  }
  return Words;
}

void Emitter::define(ArrayRef<Register> Results,
                     function_ref<Register(unsigned)> GetWord) {
  unsigned Next = 0;
  for (Register Result : Results) {
    Register Low = GetWord(Next++);
    getBits(Result) == 32 ? copy(Result, Low)
                          : emitTuple(Result, {Low, GetWord(Next++)});
  }
}

void Emitter::emitFormals(ArrayRef<Register> Results) {
  SmallVector<FormalWord, 8> Words = placeFormals(MF);
  define(Results, [&](unsigned Index) {
    auto [Kind, Number] = Words[Index];
    MachineOperand Slot = MachineOperand::CreateFI(Number);
    if (Kind == FormalWord::InRegister)
      return readAtEntry(getVector(Number));
    if (Kind == FormalWord::InSlot)
      return emit(PRIVATE_LOAD_DWORD_BASED).add(Slot).imm(0).def();
    return Kind == FormalWord::SlotAddress
               ? emit(SLOT).add(Slot).def()
               : copy(&SReg32RegClass, emit(S_PRIVATE_BASE).def(), sub1);
  });
}

void Emitter::emitCall(Register Target, ArrayRef<Register> Args,
                       ArrayRef<Register> Results) {
  SmallVector<Register, 8> Words = split(Args);
  for (unsigned Index = ArgumentRegisters; Index < Words.size(); ++Index) {
    auto [Far, Near] = placeOnStack(Index, C);
    Register Base = Far ? emit(S_ADD_U32).use(StackPointer).imm(Far).def()
                        : Register(StackPointer);
    emitFrameAccess(*this, /*Stores=*/true, Words[Index], use(Base), Near);
  }
  Target = copy(&SReg64RegClass, Target);
  SmallVector<Register, 8> Sent;
  for (auto [Index, Word] :
       enumerate(ArrayRef(Words).take_front(ArgumentRegisters)))
    Sent.push_back(copy(getVector(Index), Word));
  MachineInstrBuilder Call =
      emit(S_SWAPPC_B64).use(Target).insert({ReturnAddressPair});
  Call->getOperand(0).setIsDead();
  Call.addRegMask(TRI.getCallPreservedMask(MF, CallingConv::C));
  for (Register Reg : Sent)
    Call.addReg(Reg, RegState::Implicit);
  define(Results, [&](unsigned Index) {
    Call.addReg(getVector(Index), RegState::ImplicitDefine);
    return copy(&VReg32RegClass, getVector(Index));
  });
}

void Emitter::emitReturn(ArrayRef<Register> Values) {
  if (AMDGPUFunctionInfo::get(MF).IsEntry) {
    emit(S_ENDPGM).insert();
    return;
  }
  SmallVector<Register, 8> Words = split(Values);
  assert(Words.size() <= ResultRegisters && "isel-prepare makes it a pointer");
  for (auto [Index, Word] : enumerate(Words))
    Word = copy(getVector(Index), Word);
  copy(ReturnAddressPair, readAtEntry(ReturnAddressPair));
  MachineInstrBuilder Return =
      emit(S_SETPC_B64).use(ReturnAddressPair).insert();
  for (Register Word : Words)
    Return.addReg(Word, RegState::Implicit);
}
