// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Carries out the calling conventions, and has markers performed.
// A selector leaves each as a PERFORM and its TAKEs.

#include "AMDGPU.h"
#include "AMDGPUFrameLowering.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUDescriptor.h"
#include "Machine/AMDGPUPerformer.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

class CallLowerer : Performer {
public:
  explicit CallLowerer(MachineFunction &MF)
      : Performer(MF), Info(AMDGPUFunctionInfo::get(MF)),
        Inputs(getNote(MF.getFunction(), Note::Inputs)) {}

  void run();

private:
  /// A PERFORM or a RETURN, or null for the formal arguments.
  struct Group {
    MachineInstr *Head;
    SmallVector<Register, 2> Results;
  };

  void choosePreloads();
  Register readAtEntry(MCRegister Reg);
  Register getKernelInput(Input Which);
  bool isTrapHeld(unsigned Which) const;
  Register getInput(Input Which);
  SmallVector<Register, 8> split(Registers Values);
  void define(Registers Results, function_ref<Register()> NextWord);

  void defineAddress(Register Result, int Slot);
  void lowerFormals(Registers Results);
  void lowerCall(Registers Args, Registers Results);
  void leaveShader(Registers Words);
  void lowerReturn(Registers Values);

  void lower(const Group &G);

  AMDGPUFunctionInfo &Info;
  const unsigned Inputs;
  SmallDenseMap<MCRegister, Register> LiveIns;
  /// A shader's START_SHADER, and the arguments of its SHADER_RESULTS.
  MachineInstr *Start = nullptr;
  SmallVector<Register, 0> ShaderResults;
};

} // namespace

/// Where a function finds each input, and what a kernel asks for to get it.
static constexpr struct {
  MCPhysReg Reg;
  Preload Source;
} Passed[] = {{S4_S5, PreloadDispatch},  {S6_S7, PreloadQueue},
              {S8_S9, PreloadArguments}, {S10_S11, PreloadDispatchID},
              {S12, PreloadGroupX},      {S13, PreloadGroupY},
              {S14, PreloadGroupZ},      {V31, PreloadGroupX}};

void CallLowerer::choosePreloads() {
  Info.Preloads = !C.HasScratch << PreloadPrivateBuffer | 1 << PreloadGroupX;
  for (auto [Which, Row] : enumerate(Passed))
    Info.Preloads |= (Inputs >> Which & 1) << Row.Source;
  Info.Preloads |= (Inputs >> ArgumentPointer & 1) << PreloadArguments;
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  if (!C.HasScratch && (Frame.hasCalls() || Frame.hasStackObjects()))
    Info.Preloads |= 1 << PreloadFlatScratch;
  Info.LastItemDimension =
      Inputs & (1 << Items | 1 << ItemZ) ? 2 : Inputs >> ItemY & 1;
}

Register CallLowerer::readAtEntry(MCRegister Reg) {
  Register &Copy = LiveIns[Reg];
  if (Copy)
    return Copy;
  Copy = create(isVector(Reg), SReg64RegClass.contains(Reg) ? 64 : 32);
  MF.front().addLiveIn(Reg);
  auto Where = Start && isVector(Reg) ? std::next(Start->getIterator())
                                      : MF.front().instr_begin();
  BuildMI(MF.front(), Where, DebugLoc(), TII.get(COPY), Copy).addReg(Reg);
  return Copy;
}

Register CallLowerer::getKernelInput(Input Which) {
  if (Which >= ItemX && Which <= ItemZ)
    return readAtEntry(getVector(Which - ItemX));
  if (Which == Items) {
    Register Packed = readAtEntry(V0);
    if (!C.PacksIds)
      for (int64_t Axis : {1, 2})
        Packed = emit(V_LSHL_OR_B32)
                     .use(readAtEntry(getVector(Axis)))
                     .imm(10 * Axis)
                     .use(Packed)
                     .def();
    return Packed;
  }
  Preload Source =
      Which == ArgumentPointer ? PreloadArguments : Passed[Which].Source;
  MCRegister First = getScalar(getPreloadRegister(Info.Preloads, Source, C));
  if (Source >= PreloadGroupX)
    return readAtEntry(First);
  Register Pointer =
      readAtEntry(TRI.getMatchingSuperReg(First, sub0, &SReg64RegClass));
  if (Which != ImplicitPointer)
    return Pointer;
  Register Offset =
      emitConstant(create(/*Vector=*/false, 64),
                   getNote(MF.getFunction(), Note::ImplicitOffset));
  return emit(S_ADD64).use(Pointer).use(Offset).def();
}

/// From gfx12 on, the work-group's ids stay in registers of the trap handler.
bool CallLowerer::isTrapHeld(unsigned Which) const {
  return C.Gen == GFX12 && Which >= GroupX && Which <= GroupZ;
}

Register CallLowerer::getInput(Input Which) {
  if (isTrapHeld(Which))
    return Which == GroupX   ? copy(&SReg32RegClass, TTMP9)
           : Which == GroupY ? emit(S_AND_B32).use(TTMP7).imm(0xffff).def()
                             : emit(S_LSHR_B32).use(TTMP7).imm(16).def();
  if (Info.IsKernel)
    return getKernelInput(Which);
  return readAtEntry(Which == ReturnAddress ? ReturnAddressPair
                                            : Passed[Which].Reg);
}

SmallVector<Register, 8> CallLowerer::split(Registers Values) {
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

void CallLowerer::define(Registers Results, function_ref<Register()> NextWord) {
  for (Register Result : Results) {
    Register Low = NextWord();
    getBits(Result) == 32 ? copy(Result, Low)
                          : emitTuple(Result, {Low, NextWord()});
  }
}

/// Makes \p Result, a private or a flat pointer, the address of \p Slot.
void CallLowerer::defineAddress(Register Result, int Slot) {
  Register Offset = emit(SLOT).add(MachineOperand::CreateFI(Slot)).def();
  if (getBits(Result) == 32)
    copy(Result, Offset);
  else
    emitTuple(Result, {Offset, copy(create(/*Vector=*/false, 32),
                                    emit(S_PRIVATE_BASE).def(), sub1)});
}

void CallLowerer::lowerFormals(Registers Results) {
  const Function &F = MF.getFunction();
  MachineFrameInfo &Frame = MF.getFrameInfo();
  ArgumentLayout Layout;
  auto NextWord = [&] {
    std::optional<uint64_t> Offset = Layout.addWord();
    if (!Offset)
      return readAtEntry(getVector(Layout.Registers - 1));
    int Slot =
        Frame.CreateFixedObject(4, int64_t(*Offset), /*IsImmutable=*/true);
    Register Word = create(/*Vector=*/true, 32);
    emitFrameAccess(*this, /*Stores=*/false, Word,
                    MachineOperand::CreateFI(Slot));
    return Word;
  };
  for (const Argument &Arg : F.args()) {
    SmallVector<EVT, 4> Scalars;
    ComputeValueVTs(*MF.getSubtarget().getTargetLowering(), F.getDataLayout(),
                    Arg.getType(), Scalars);
    Registers Own = Results.take_front(Scalars.size());
    Results = Results.drop_front(Scalars.size());
    auto Block = findBlock(F.getAttributes().getParamAttrs(Arg.getArgNo()));
    if (!Block) {
      define(Own, NextWord);
      continue;
    }
    uint64_t Offset = Layout.addBlock(*Block);
    defineAddress(Own[0], Frame.CreateFixedObject(
                              Layout.StackBytes - Offset, int64_t(Offset),
                              /*IsImmutable=*/false, /*isAliased=*/true));
  }
}

void CallLowerer::lowerCall(Registers Args, Registers Results) {
  const MachineInstr *Def = findDef(use(Args[0]));
  const Function *Callee =
      Def && Def->getOpcode() == SYMBOL
          ? dyn_cast<Function>(Def->getOperand(1).getGlobal())
          : nullptr;
  Info.Callees.push_back(Callee);
  SmallVector<std::pair<MCRegister, Register>, 16> Sent;
  unsigned Wanted = Callee ? getNote(*Callee, Note::Inputs) : PassedInputs;
  for (auto [Which, Row] : enumerate(Passed))
    if ((Wanted & Inputs) >> Which & 1 && !isTrapHeld(Which))
      Sent.emplace_back(Row.Reg, getInput(Input(Which)));
  ArgumentLayout Layout;
  for (Register Word : split(Args.drop_front())) {
    std::optional<uint64_t> Place = Layout.addWord();
    if (!Place) {
      Sent.emplace_back(getVector(Layout.Registers - 1), Word);
      continue;
    }
    uint64_t Offset = *Place, Near = Offset & maxUIntN(12);
    Register Base = StackPointer;
    if (Near != Offset)
      Base = emit(S_ADD_U32)
                 .use(Base)
                 .imm(int64_t(Offset - Near) * C.getStackScale())
                 .def();
    emitFrameAccess(*this, /*Stores=*/true, Word, use(Base), Near);
  }

  Register Target = copy(&SReg64RegClass, Args[0]);
  for (auto [Reg, Value] : Sent)
    copy(Reg, Value);
  MachineInstrBuilder Call =
      emit(S_SWAPPC_B64).use(Target).insert({ReturnAddressPair});
  Call->getOperand(0).setIsDead();
  Call.addRegMask(TRI.getCallPreservedMask(MF, CallingConv::C));
  for (auto [Reg, Value] : Sent)
    Call.addReg(Reg, RegState::Implicit);
  unsigned Next = 0;
  define(Results, [&] {
    Call.addReg(getVector(Next), RegState::ImplicitDefine);
    return copy(&VReg32RegClass, getVector(Next++));
  });
}

// The scalars come last, since they may take the frame's registers.
void CallLowerer::leaveShader(Registers Words) {
  unsigned Scalars = takeNumber(Words);
  SmallVector<Register, 16> Used;
  for (auto [Index, Word] : enumerate(Words.drop_front(Scalars)))
    Used.push_back(copy(getVector(Index), Word));
  for (auto [Index, Word] : enumerate(Words.take_front(Scalars)))
    Used.push_back(assign(getScalar(Index), Word));
  MachineInstrBuilder End = emitRaw(FALL_OFF);
  for (Register Reg : Used)
    End.addReg(Reg, RegState::Implicit);
}

void CallLowerer::lowerReturn(Registers Values) {
  if (!ShaderResults.empty())
    return leaveShader(ShaderResults);
  if (Info.IsEntry) {
    emit(S_ENDPGM).insert();
    return;
  }
  SmallVector<Register, 8> Words = split(Values);
  for (auto [Index, Word] : enumerate(Words))
    copy(getVector(Index), Word);
  copy(ReturnAddressPair, getInput(ReturnAddress));
  MachineInstrBuilder Return =
      emit(S_SETPC_B64).use(ReturnAddressPair).insert();
  for (unsigned Index = 0; Index != Words.size(); ++Index)
    Return.addReg(getVector(Index), RegState::Implicit);
}

void CallLowerer::lower(const Group &G) {
  SmallVector<Register, 8> All;
  for (const MachineOperand &Op : G.Head->uses())
    if (Op.isReg())
      All.push_back(Op.getReg());
  Registers Args = All;
  setInsertPoint(*G.Head);
  if (G.Head->getOpcode() == RETURN)
    return lowerReturn(Args);
  switch (unsigned Opcode = G.Head->getOperand(0).getImm()) {
  case S_SWAPPC_B64:
    return lowerCall(Args, G.Results);
  case ASSEMBLY:
    return emitAssembly(Args, G.Results);
  case SCALAR_ARGUMENT:
  case VECTOR_ARGUMENT:
    copy(G.Results[0],
         readAtEntry((Opcode == SCALAR_ARGUMENT ? getScalar : getVector)(
             takeNumber(Args))));
    return;
  case SHADER_RESULTS:
    ShaderResults.assign(Args.begin(), Args.end());
    return;
  case S_ABSOLUTE:
    emit(S_MOV_B32).add(findDef(use(Args[0]))->getOperand(1)).def(G.Results[0]);
    return;
  case SCALAR_INPUT:
  case VECTOR_INPUT:
    copy(G.Results[0], getInput(Input(takeNumber(Args))));
    return;
  case READ_STACK:
    // A function that calls has a stack pointer anyway.
    Info.MovesStackPointer |= !MF.getFrameInfo().hasCalls();
    emit(S_LSHR_B32)
        .use(StackPointer)
        .imm(Log2_32(C.getStackScale()))
        .def(G.Results[0]);
    return;
  case WRITE_STACK:
    Info.MovesStackPointer = true;
    emit(S_LSHL_B32)
        .use(Args[0])
        .imm(Log2_32(C.getStackScale()))
        .def(StackPointer);
    return;
  default:
    Info.HasLaneModes |= is_contained({V_IN_QUADS, V_IN_STRICT_QUADS, V_IN_WAVE,
                                       V_SET_INACTIVE, IMAGE_SAMPLE},
                                      Opcode);
    emitInstruction(TII.get(Opcode), Args, G.Results);
  }
}

void CallLowerer::run() {
  SmallVector<Group, 16> Groups(1);
  SmallVector<MachineInstr *, 16> Done;
  for (MachineBasicBlock &Block : MF) {
    for (MachineInstr &MI : Block) {
      if (MI.getOpcode() == TAKE)
        Groups.back().Results.push_back(MI.getOperand(0).getReg());
      else if (MI.getOpcode() == PERFORM || MI.getOpcode() == RETURN)
        Groups.push_back({&MI, {}});
      else
        continue;
      Done.push_back(&MI);
      if (MI.getOpcode() == PERFORM &&
          MI.getOperand(0).getImm() == S_SWAPPC_B64)
        MF.getFrameInfo().setHasCalls(true);
    }
  }
  if (Info.IsKernel)
    choosePreloads();
  setInsertPoint(MF.front(), MF.front().begin());
  if (Info.IsEntry && !Info.IsKernel) {
    Start = emitRaw(START_SHADER);
    // No argument may stay in a register that later passes take to be free.
    for (MCPhysReg Reg : {S0_S1_S2_S3, S26_S27, S28_S29, S32_S33})
      Start->addRegisterDefined(Reg);
  }
  lowerFormals(Groups[0].Results);
  for (const Group &G : drop_begin(Groups))
    lower(G);
  for (MachineInstr *MI : Done)
    MI->eraseFromParent();
}

void AMDGPU::lowerCalls(MachineFunction &MF) { CallLowerer(MF).run(); }
