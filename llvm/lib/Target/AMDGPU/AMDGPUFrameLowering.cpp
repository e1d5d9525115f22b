// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prologues and epilogues.

#include "AMDGPUFrameLowering.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPURegisterInfo.h"
#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUDescriptor.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace AMDGPU;

void AMDGPU::emitFrameAccess(Emitter &B, bool Stores, Register Reg,
                             const MachineOperand &Base, unsigned Offset) {
  bool IsRelayed =
      Reg.isPhysical() && getRegisterNumber(Reg) >= FirstAccumulator;
  if (Stores) {
    Register Data =
        IsRelayed ? B.emit(V_ACCVGPR_READ_B32).use(Reg).def(Relay) : Reg;
    B.emit(PRIVATE_STORE_DWORD_BASED).add(Base).use(Data).imm(Offset).insert();
    return;
  }
  B.emit(PRIVATE_LOAD_DWORD_BASED)
      .add(Base)
      .imm(Offset)
      .def(IsRelayed ? Register(Relay) : Reg);
  if (IsRelayed)
    B.emit(V_ACCVGPR_WRITE_B32).use(Relay).def(Reg);
}

void AMDGPU::withLanes(Emitter &B, int64_t Lanes, function_ref<void()> Body) {
  B.emitOnMasks(S_MOV_MASK).use(B.Exec).def(B.narrow(SparePair));
  B.emitOnMasks(S_MOV_MASK).imm(Lanes).def(B.Exec);
  Body();
  B.emitOnMasks(S_MOV_MASK).use(B.narrow(SparePair)).def(B.Exec);
}

static bool setsStackPointer(const MachineFunction &MF) {
  return MF.getFrameInfo().hasCalls() ||
         AMDGPUFunctionInfo::get(MF).MovesStackPointer;
}

bool AMDGPUFrameLowering::hasFP(const MachineFunction &MF) const {
  return !AMDGPUFunctionInfo::get(MF).IsEntry && setsStackPointer(MF);
}

StackOffset
AMDGPUFrameLowering::getFrameIndexReference(const MachineFunction &MF, int Slot,
                                            Register &Base) const {
  Base = MF.getSubtarget().getRegisterInfo()->getFrameRegister(MF);
  return StackOffset::getFixed(
      MF.getFrameInfo().getObjectOffset(Slot) *
      AMDGPUFunctionInfo::get(MF).Hardware.getStackScale());
}

static int64_t getWaveBytes(const MachineFunction &MF) {
  return int64_t(alignTo(MF.getFrameInfo().getStackSize(), StackAlignment) *
                 AMDGPUFunctionInfo::get(MF).Hardware.getStackScale());
}

static MCRegister readAtEntry(MachineBasicBlock &Entry, unsigned Number) {
  if (!Entry.isLiveIn(getScalar(Number)))
    Entry.addLiveIn(getScalar(Number));
  return getScalar(Number);
}

/// The hardware gives all waves the same private base, and each an offset.
static void startKernel(Emitter &B, MachineBasicBlock &Entry,
                        unsigned Preloads) {
  MCRegister Offset =
      readAtEntry(Entry, getPreloadRegister(Preloads, PreloadWaveOffset, B.C));
  auto Add = [&](Preload Base, MCRegister Low, MCRegister High) {
    unsigned First = getPreloadRegister(Preloads, Base, B.C);
    B.emit(S_ADD_U32).use(readAtEntry(Entry, First)).use(Offset).def(Low);
    B.emit(S_ADDC_U32).use(readAtEntry(Entry, First + 1)).imm(0).def(High);
  };
  if (Preloads >> PreloadFlatScratch & 1 && B.C.Gen == GFX9) {
    Add(PreloadFlatScratch, FLAT_SCRATCH_LO, FLAT_SCRATCH_HI);
  } else if (Preloads >> PreloadFlatScratch & 1) {
    constexpr unsigned WholeFlatScratch = 20 | 31 << 11;
    Add(PreloadFlatScratch, SpareOffset, SpareWord);
    B.emit(S_SETREG_B32).imm(WholeFlatScratch).use(SpareOffset).insert();
    B.emit(S_SETREG_B32).imm(WholeFlatScratch + 1).use(SpareWord).insert();
  }
  Add(PreloadPrivateBuffer, S0, S1);
}

/// PAL keeps the descriptor in a table, the low word of whose address is the
/// first of the user's registers.
static void loadPALDescriptor(Emitter &B, const Function &F) {
  uint64_t High =
      F.getFnAttributeAsParsedInteger("amdgpu-git-ptr-high", UINT32_MAX);
  if (High == UINT32_MAX)
    B.emit(S_GETPC_B64).def(S2_S3);
  else
    B.emit(S_MOV_B32).imm(int32_t(High)).def(S3);
  B.emit(S_MOV_B32).use(isMerged(F) ? S8 : S0).def(S2);
  B.emit(S_MOV_B64).use(S2_S3).def(SparePair);
  B.emit(S_LOAD_DWORDX4)
      .use(SparePair)
      .imm(F.getCallingConv() == CallingConv::AMDGPU_CS ? 16 : 0)
      .def(S0_S1_S2_S3);
  // The table's descriptor is for waves of 64.
  if (B.C.WaveSize == 32)
    B.emit(S_ANDN2_B32).use(S3).imm(1 << 21).def(S3);
}

/// Mesa gives a compute shader the descriptor's base, and others its address.
static void makeMesaDescriptor(Emitter &B, const Function &F) {
  if (F.getCallingConv() != CallingConv::AMDGPU_CS)
    B.emit(S_LOAD_DWORDX2).use(S0_S1).def(S0_S1);
  B.emit(S_MOV_B32).imm(-1).def(S2);
  // Each lane's number is its index, among a wave's worth of them.
  int64_t Format = B.C.Gen == GFX9 ? 0 : 0x31016000;
  B.emit(S_MOV_B32)
      .imm(Format | 1 << 23 | (Log2_32(B.C.WaveSize) - 3) << 21)
      .def(S3);
}

/// The wave's offset follows the arguments, unless it is among them.
static void startShader(Emitter &B, MachineBasicBlock &Entry,
                        MachineInstr &Start) {
  const Function &F = Entry.getParent()->getFunction();
  if (any_of(make_range(Entry.begin(), {Start}),
             [](const MachineInstr &MI) { return MI.mayLoadOrStore(); }))
    report_fatal_error("a shader uses its frame before that is set up");
  B.emit(S_MOV_B32)
      .use(
          readAtEntry(Entry, isMerged(F) ? 5 : getNote(F, Note::ShaderScalars)))
      .def(M0);
  B.setInsertPoint(Start);
  if (Entry.getParent()->getTarget().getTargetTriple().getOS() ==
      Triple::AMDPAL)
    loadPALDescriptor(B, F);
  else
    makeMesaDescriptor(B, F);
  B.emit(S_ADD_U32).use(S0).use(M0).def(S0);
  B.emit(S_ADDC_U32).use(S1).imm(0).def(S1);
}

static void startEntry(Emitter &B, MachineBasicBlock &Entry) {
  MachineFunction &MF = *Entry.getParent();
  auto &Info = AMDGPUFunctionInfo::get(MF);
  if (!setsStackPointer(MF) && MF.getFrameInfo().getStackSize() == 0)
    return;
  Info.Preloads |= 1 << PreloadWaveOffset;
  if (Info.IsKernel && !B.C.HasScratch)
    startKernel(B, Entry, Info.Preloads);
  if (!Info.IsKernel) {
    MachineInstr &Start = *find_if(Entry, [](const MachineInstr &MI) {
      return MI.getOpcode() == START_SHADER;
    });
    if (!B.C.HasScratch)
      startShader(B, Entry, Start);
    B.setInsertPoint(Start);
  }
  if (setsStackPointer(MF))
    B.emit(S_MOV_B32).imm(getWaveBytes(MF)).def(StackPointer);
  // Only debug information refers to it.
  if (MF.getFrameInfo().getStackSize())
    B.emit(S_MOV_B32).imm(0).def(FramePointer);
}

static void moveWholeWave(Emitter &B, const AMDGPUFunctionInfo &Info,
                          bool Stores) {
  if (!Info.WholeWave.empty())
    withLanes(B, -1, [&] {
      for (auto [Reg, Slot] : Info.WholeWave)
        emitFrameAccess(B, Stores, Reg, MachineOperand::CreateFI(Slot));
    });
}

SmallVector<MCRegister, 6> AMDGPU::findKeptWords(const MachineInstr &Asm,
                                                 const MachineFunction &MF) {
  SmallVector<MCRegister, 6> Words = {S0, S1, S2, S3, S32, S33};
  erase_if(Words, [&](MCRegister Word) {
    return AMDGPUFunctionInfo::get(MF).IsEntry ||
           none_of(Asm.all_defs(), [&](const MachineOperand &Op) {
             return Op.isImplicit() &&
                    MF.getSubtarget().getRegisterInfo()->regsOverlap(
                        Op.getReg(), Word);
           });
  });
  return Words;
}

/// Keeps the frame's registers across assembly, now that no spill can come
/// between, or refuses it.
static void guardAssembly(Emitter &B, MachineFunction &MF) {
  const auto &Info = AMDGPUFunctionInfo::get(MF);
  bool SharesStack = !Info.IsEntry || setsStackPointer(MF);
  const struct {
    MCRegister Reg;
    StringLiteral Name;
    bool IsNeeded;
  } Fixed[] = {{S0_S1_S2_S3, "s[0:3]",
                !Info.Hardware.HasScratch &&
                    (SharesStack || MF.getFrameInfo().getStackSize())},
               {StackPointer, "s32", SharesStack},
               {FramePointer, "s33", !Info.IsEntry},
               {LivePair, "s[34:35]", Info.RunsInQuads}};
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  for (MachineBasicBlock &Block : MF) {
    for (MachineInstr &MI :
         make_filter_range(Block, std::mem_fn(&MachineInstr::isInlineAsm))) {
      auto Defs = to_vector(make_pointer_range(MI.all_defs()));
      for (const auto &[Reg, Name, IsNeeded] : Fixed)
        if (IsNeeded && any_of(Defs, [&, Own = Reg](const MachineOperand *Op) {
              return (Info.IsEntry || !Op->isImplicit()) &&
                     TRI->regsOverlap(Op->getReg(), Own);
            }))
          reportUnsupported(MF.getFunction(),
                            "inline assembly that changes " + Name +
                                ", which this function needs,",
                            MI.getDebugLoc());
      erase_if(Defs, std::mem_fn(&MachineOperand::isImplicit));
      for (auto [Word, Spare] : zip(findKeptWords(MI, MF), reverse(Defs))) {
        Spare->setIsDead(false);
        B.setInsertPoint(MI);
        B.emit(S_MOV_B32).use(Word).def(Spare->getReg());
        B.setInsertPoint(Block, std::next(MI.getIterator()));
        B.emit(S_MOV_B32).use(Spare->getReg()).def(Word);
      }
    }
  }
}

void AMDGPUFrameLowering::emitPrologue(MachineFunction &MF,
                                       MachineBasicBlock &MBB) const {
  const auto &Info = AMDGPUFunctionInfo::get(MF);
  Emitter B(MF);
  if (MF.hasInlineAsm())
    guardAssembly(B, MF);
  B.setDebugLoc({});
  B.setInsertPoint(MBB, MBB.begin());
  B.setInstrFlags(MachineInstr::FrameSetup);
  if (Info.IsEntry)
    return startEntry(B, MBB);
  if (hasFP(MF)) {
    B.emit(S_MOV_B32).use(FramePointer).def(SpareWord);
    B.emit(S_MOV_B32).use(StackPointer).def(FramePointer);
    B.emit(S_ADD_U32).use(StackPointer).imm(getWaveBytes(MF)).def(StackPointer);
  }
  moveWholeWave(B, Info, /*Stores=*/true);
  if (hasFP(MF))
    B.emit(V_WRITELANE_B32).use(SpareWord).imm(0).def(Info.WholeWave[0].first);
}

void AMDGPUFrameLowering::emitEpilogue(MachineFunction &MF,
                                       MachineBasicBlock &MBB) const {
  const auto &Info = AMDGPUFunctionInfo::get(MF);
  if (Info.IsEntry || MBB.back().getOpcode() == S_ENDPGM)
    return;
  Emitter B(MF);
  B.setInsertPoint(MBB.back());
  B.setInstrFlags(MachineInstr::FrameDestroy);
  if (hasFP(MF))
    B.emit(V_READLANE_B32).use(Info.WholeWave[0].first).imm(0).def(SpareWord);
  moveWholeWave(B, Info, /*Stores=*/false);
  if (hasFP(MF)) {
    B.emit(S_MOV_B32).use(FramePointer).def(StackPointer);
    B.emit(S_MOV_B32).use(SpareWord).def(FramePointer);
  }
}

void AMDGPUFrameLowering::determineCalleeSaves(MachineFunction &MF,
                                               BitVector &Saved,
                                               RegScavenger *Scavenger) const {
  const AMDGPURegisterInfo &Registers =
      *MF.getSubtarget<AMDGPUSubtarget>().getRegisterInfo();
  const MCPhysReg *First = MF.getRegInfo().getCalleeSavedRegs(), *End = First;
  while (*End)
    ++End;
  Saved.resize(Registers.getNumRegs());
  if (First == End || Registers.findModified(MF, {First, End}).empty())
    return;
  TargetFrameLowering::determineCalleeSaves(MF, Saved, Scavenger);
  for (auto [Reg, Slot] : AMDGPUFunctionInfo::get(MF).WholeWave)
    Saved.reset(Reg);
  // A call only seems to change accumulators.
  for (unsigned Reg : to_vector(Saved.set_bits()))
    if (getRegisterNumber(Reg) >= FirstAccumulator &&
        !MF.getRegInfo().isPhysRegUsed(Reg, /*SkipRegMaskTest=*/true))
      Saved.reset(Reg);
}

static bool moveSaved(MachineBasicBlock &MBB,
                      MachineBasicBlock::iterator Before,
                      ArrayRef<CalleeSavedInfo> Saved, bool Stores) {
  Emitter B(*MBB.getParent());
  B.setInsertPoint(MBB, Before);
  for (const CalleeSavedInfo &Entry : Saved)
    emitFrameAccess(B, Stores, Entry.getReg(),
                    MachineOperand::CreateFI(Entry.getFrameIdx()));
  return true;
}

bool AMDGPUFrameLowering::spillCalleeSavedRegisters(
    MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
    ArrayRef<CalleeSavedInfo> Saved, const TargetRegisterInfo *) const {
  return moveSaved(MBB, Before, Saved, /*Stores=*/true);
}

bool AMDGPUFrameLowering::restoreCalleeSavedRegisters(
    MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
    MutableArrayRef<CalleeSavedInfo> Saved, const TargetRegisterInfo *) const {
  return MBB.back().getOpcode() == S_ENDPGM ||
         moveSaved(MBB, Before, Saved, /*Stores=*/false);
}
