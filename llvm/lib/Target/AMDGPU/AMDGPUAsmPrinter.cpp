// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Emits functions, and at the end of the module each kernel's descriptor and
// metadata, which count what its callees use too.

#include "AMDGPUFunctionInfo.h"
#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUCodeObject.h"
#include "TargetInfo/AMDGPUTargetInfo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/ISelCommon/SymbolAccess.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

class AMDGPUAsmPrinter final : public AsmPrinter {
public:
  AMDGPUAsmPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}

  StringRef getPassName() const override { return "AMDGPU Assembly Printer"; }
  void emitStartOfAsmFile(Module &M) override;
  bool runOnMachineFunction(MachineFunction &Machine) override;
  void emitInstruction(const MachineInstr *MI) override;
  const MCExpr *lowerConstant(const Constant *C) override;
  void emitEndOfAsmFile(Module &M) override;

private:
  struct Usage {
    KernelDescriptor Own;
    SmallVector<const Function *, 4> Callees;
    unsigned VectorLimit = 0;
  };

  CodeObjectStreamer *getCodeObject() const {
    return static_cast<CodeObjectStreamer *>(OutStreamer->getTargetStreamer());
  }
  void emit(const MCInst &Inst) { EmitToStreamer(*OutStreamer, Inst); }
  void count(MCRegister Reg);
  void emitAddToCounter(MCRegister Pair, MCOperand Low, MCOperand High,
                        MCSymbol *Counter = nullptr);
  void emitPCRelative(const MachineInstr &MI);
  void emitFarBranch(const MachineInstr &MI);
  KernelDescriptor addCallees(const Function &Kernel) const;

  const MCSubtargetInfo *Chip = nullptr;
  MapVector<const Function *, Usage> Usages;
};

} // namespace

void AMDGPUAsmPrinter::emitStartOfAsmFile(Module &M) {
  Chip = &AMDGPUSubtarget::getChip(TM, M);
  if (getCodeObject())
    getCodeObject()->emitTarget(*Chip);
}

bool AMDGPUAsmPrinter::runOnMachineFunction(MachineFunction &Machine) {
  const Function &F = Machine.getFunction();
  const auto &Info = AMDGPUFunctionInfo::get(Machine);
  Usage &Used = Usages[&F];
  Used.Callees = Info.Callees;
  Used.VectorLimit = Info.VectorLimit;
  KernelDescriptor &Own = Used.Own;
  Own.PrivateBytes =
      alignTo(Machine.getFrameInfo().getStackSize(), StackAlignment);
  Own.HasDynamicStack = Info.MovesStackPointer;
  if (Info.IsKernel) {
    Own.LocalBytes = getNote(F, Note::LocalBytes);
    Own.ArgumentBytes = getNote(F, Note::ArgumentBytes);
    Own.FlushesSingles = F.getDenormalMode(APFloat::IEEEsingle()) ==
                         DenormalMode::getPreserveSign();
    Own.Preloads = Info.Preloads;
    Own.LastItemDimension = Info.LastItemDimension;
    Own.Scalars = getPreloadRegister(Info.Preloads, PreloadWaveOffset) + 1;
    Own.Vectors = Info.LastItemDimension + 1;
    Machine.ensureAlignment(Align(256));
  }
  return AsmPrinter::runOnMachineFunction(Machine);
}

void AMDGPUAsmPrinter::count(MCRegister Reg) {
  unsigned End = MF->getSubtarget<AMDGPUSubtarget>()
                     .getRegisterInfo()
                     ->getSpan(Reg)
                     .second;
  KernelDescriptor &Own = Usages.back().second.Own;
  if (End > FirstVector)
    Own.Vectors = std::max(Own.Vectors, End - FirstVector);
  else if (End <= S101 - S0 + 1)
    Own.Scalars = std::max(Own.Scalars, End);
}

void AMDGPUAsmPrinter::emitAddToCounter(MCRegister Pair, MCOperand Low,
                                        MCOperand High, MCSymbol *Counter) {
  auto Words =
      MF->getSubtarget<AMDGPUSubtarget>().getRegisterInfo()->getWords(Pair);
  count(Pair);
  emit(MCInstBuilder(S_GETPC_B64).addReg(Pair));
  if (Counter)
    OutStreamer->emitLabel(Counter);
  emit(MCInstBuilder(S_ADD_U32).addReg(Words[0]).addReg(Words[0]).addOperand(
      Low));
  emit(MCInstBuilder(S_ADDC_U32)
           .addReg(Words[1])
           .addReg(Words[1])
           .addOperand(High));
}

void AMDGPUAsmPrinter::emitPCRelative(const MachineInstr &MI) {
  using Ref = MCSymbolRefExpr;
  const MachineOperand &Symbol = MI.getOperand(1);
  // A relocation counts from its literal, which lies past the counter's value.
  auto Half = [&](Ref::VariantKind Variant, int64_t Past) {
    return MCOperand::createExpr(MCBinaryExpr::createAdd(
        Ref::create(getSymbol(Symbol.getGlobal()), Variant, OutContext),
        MCConstantExpr::create(Past, OutContext), OutContext));
  };
  bool IsEntry = Symbol.getTargetFlags() == isel::ThroughGOT;
  emitAddToCounter(
      MI.getOperand(0).getReg(),
      Half(IsEntry ? Ref::VK_AMDGPU_GOTPCREL32_LO : Ref::VK_AMDGPU_REL32_LO, 4),
      Half(IsEntry ? Ref::VK_AMDGPU_GOTPCREL32_HI : Ref::VK_AMDGPU_REL32_HI,
           12));
}

void AMDGPUAsmPrinter::emitFarBranch(const MachineInstr &MI) {
  const MachineBasicBlock *Target = MI.getOperand(0).getMBB();
  MCSymbol *Counter = OutContext.createTempSymbol();
  const MCExpr *Distance = MCBinaryExpr::createAnd(
      MCBinaryExpr::createSub(
          MCSymbolRefExpr::create(Target->getSymbol(), OutContext),
          MCSymbolRefExpr::create(Counter, OutContext), OutContext),
      MCConstantExpr::create(UINT32_MAX, OutContext), OutContext);
  bool GoesBack = Target->getNumber() <= MI.getParent()->getNumber();
  emitAddToCounter(SparePair, MCOperand::createExpr(Distance),
                   MCOperand::createImm(GoesBack ? -1 : 0), Counter);
  emit(MCInstBuilder(S_SETPC_B64).addReg(SparePair));
}

void AMDGPUAsmPrinter::emitInstruction(const MachineInstr *MI) {
  if (MI->getOpcode() == PC_RELATIVE)
    return emitPCRelative(*MI);
  if (MI->getOpcode() == FAR_BRANCH)
    return emitFarBranch(*MI);
  if (MI->isMetaInstruction())
    return;
  MCInst Inst;
  Inst.setOpcode(MI->getOpcode());
  for (const MachineOperand &Op : MI->operands()) {
    if (Op.isReg())
      count(Op.getReg());
    if (Op.isRegMask() || (Op.isReg() && Op.isImplicit()))
      continue;
    Inst.addOperand(Op.isReg() ? MCOperand::createReg(Op.getReg())
                    : Op.isImm()
                        ? MCOperand::createImm(Op.getImm())
                        : MCOperand::createExpr(isel::lowerSymbol(*this, Op)));
  }
  emit(Inst);
}

const MCExpr *AMDGPUAsmPrinter::lowerConstant(const Constant *C) {
  const auto *Cast = dyn_cast<AddrSpaceCastOperator>(C);
  if (Cast && isSegment(Cast->getDestAddressSpace()) &&
      isa<ConstantPointerNull>(Cast->getPointerOperand()))
    return MCConstantExpr::create(-1, OutContext);
  return AsmPrinter::lowerConstant(C);
}

KernelDescriptor AMDGPUAsmPrinter::addCallees(const Function &Kernel) const {
  const Usage &Root = Usages.find(&Kernel)->second;
  KernelDescriptor Total = Root.Own;
  // The deepest stack from each function, once its walk has ended.
  DenseMap<const Function *, std::optional<unsigned>> Depths;
  auto Walk = [&](const Function *F, auto &Self) -> unsigned {
    const auto *Found = Usages.find(F);
    if (Found == Usages.end()) {
      Total.HasDynamicStack = true;
      Total.Scalars = S101 - S0 + 1;
      Total.Vectors = Root.VectorLimit;
      return 0;
    }
    if (auto [Seen, IsNew] = Depths.try_emplace(F); !IsNew) {
      Total.HasDynamicStack |= !Seen->second;
      return Seen->second.value_or(0);
    }
    const KernelDescriptor &Own = Found->second.Own;
    Total.Scalars = std::max(Total.Scalars, Own.Scalars);
    Total.Vectors = std::max(Total.Vectors, Own.Vectors);
    Total.HasDynamicStack |= Own.HasDynamicStack;
    unsigned Below = 0;
    for (const Function *Callee : Found->second.Callees)
      Below = std::max(Below, Self(Callee, Self));
    return *(Depths[F] = Own.PrivateBytes + Below);
  };
  Total.PrivateBytes = Walk(&Kernel, Walk);
  return Total;
}

void AMDGPUAsmPrinter::emitEndOfAsmFile(Module &) {
  if (!getCodeObject())
    return;
  // The prefetcher runs past the last instruction.
  if (Chip->hasFeature(FeatureCDNA2)) {
    constexpr int64_t Nop = 0xbf800000;
    OutStreamer->switchSection(getObjFileLowering().getTextSection());
    OutStreamer->emitFill(*MCConstantExpr::create(256, OutContext), 4, Nop);
  }

  SmallVector<const Function *, 8> Kernels;
  std::string Descriptions;
  for (const Function *F : make_first_range(Usages)) {
    if (const MDNode *Node = F->getMetadata(KernelDescription)) {
      Kernels.push_back(F);
      Descriptions += cast<MDString>(Node->getOperand(0))->getString();
    }
  }
  msgpack::Document Metadata;
  if (!Kernels.empty())
    Metadata.readFromBlob(Descriptions, /*Multi=*/true);
  msgpack::ArrayDocNode List = Metadata.getRoot().getArray(/*Convert=*/true);
  for (auto [Index, Kernel] : enumerate(Kernels)) {
    KernelDescriptor Total = addCallees(*Kernel);
    OutStreamer->switchSection(getObjFileLowering().getReadOnlySection());
    OutStreamer->emitValueToAlignment(Align(64));
    getCodeObject()->emitDescriptor(*getSymbol(Kernel), Total, *Chip);

    msgpack::MapDocNode Entry = List[Index].getMap();
    Entry[".group_segment_fixed_size"] = Total.LocalBytes;
    Entry[".private_segment_fixed_size"] = Total.PrivateBytes;
    Entry[".uses_dynamic_stack"] = Total.HasDynamicStack;
    Entry[".sgpr_count"] = Total.Scalars + HiddenScalars;
    Entry[".vgpr_count"] = Total.Vectors;
  }

  msgpack::MapDocNode Root = Metadata.getMapNode();
  Metadata.getRoot() = Root;
  Root["amdhsa.kernels"] = List;
  Root["amdhsa.target"] = Metadata.getNode(getTargetID(*Chip), /*Copy=*/true);
  msgpack::ArrayDocNode &Version =
      Root["amdhsa.version"].getArray(/*Convert=*/true);
  Version[0] = 1U;
  Version[1] = 2U;
  getCodeObject()->emitMetadata(Metadata);
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeAMDGPUAsmPrinter() {
  RegisterAsmPrinter<AMDGPUAsmPrinter> X(getTheAMDGPUTarget());
}
