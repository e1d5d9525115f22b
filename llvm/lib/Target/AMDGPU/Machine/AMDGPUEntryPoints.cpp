// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Counts what each function uses, and emits kernels' descriptors and metadata.

#include "Machine/AMDGPUEntryPoints.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPUSubtarget.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

using namespace llvm;
using namespace AMDGPU;

CodeObjectStreamer &EntryPoints::getCodeObject() const {
  return static_cast<CodeObjectStreamer &>(
      *Printer.OutStreamer->getTargetStreamer());
}

/// On CDNA, a 64-bit shift goes wrong if its amount is in the last register
/// that the wave has. Returns how many registers avoid that.
static unsigned countVectorsForShifts(const MachineFunction &MF,
                                      const Chip &C) {
  auto MayShift = [](const MachineInstr &MI) {
    return is_contained({V_LSHLREV_B64, V_LSHRREV_B64, V_ASHRREV_I64},
                        MI.getOpcode()) ||
           MI.isInlineAsm();
  };
  unsigned Count = 0, Granule = C.getVectorGranule();
  for (unsigned End = Granule; End < AMDGPUFunctionInfo::get(MF).VectorLimit;
       End += Granule)
    if (any_of(MF.getRegInfo().use_instructions(getVector(End - 1)), MayShift))
      Count = End + 1;
  return Count;
}

void EntryPoints::add(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  const auto &Info = AMDGPUFunctionInfo::get(MF);
  Usage &Used = Usages[&F];
  Used.IsEntry = Info.IsEntry;
  Used.Callees = Info.Callees;
  Used.VectorLimit = Info.VectorLimit;
  Used.ScalarSpills = Info.ScalarSpills;
  Used.VectorSpills = Info.VectorSpills;
  Resources &Own = Used.Own;
  Own.PrivateBytes = alignTo(MF.getFrameInfo().getStackSize(), StackAlignment);
  Own.HasDynamicStack = Info.MovesStackPointer;
  if (Info.IsEntry) {
    Own.LocalBytes = getNote(F, Note::LocalBytes);
    Own.ArgumentBytes = getNote(F, Note::ArgumentBytes);
    Own.FlushesSingles = F.getDenormalMode(APFloat::IEEEsingle()) ==
                         DenormalMode::getPreserveSign();
    auto GetMode = [&](StringRef Name, bool Default) {
      Attribute Given = F.getFnAttribute(Name);
      return Given.isValid() ? Given.getValueAsString() == "true" : Default;
    };
    Own.QuietsNaNs = GetMode("amdgpu-ieee", Info.IsKernel);
    Own.ClampsNaNs = GetMode("amdgpu-dx10-clamp", true);
    Own.Preloads = Info.Preloads;
    Own.LastItemDimension = Info.LastItemDimension;
    Own.Scalars = 1 + (Info.IsKernel ? getPreloadRegister(Info.Preloads,
                                                          PreloadWaveOffset,
                                                          Info.Hardware)
                                     : getNote(F, Note::ShaderScalars));
    Own.Vectors =
        std::max(Info.LastItemDimension + 1, getNote(F, Note::ShaderVectors));
  }

  const AMDGPURegisterInfo &Registers =
      *MF.getSubtarget<AMDGPUSubtarget>().getRegisterInfo();
  for (unsigned Reg = 1; Reg != NUM_TARGET_REGS; ++Reg) {
    if (MF.getRegInfo().reg_empty(Reg))
      continue;
    if (unsigned End = Registers.getSpan(Reg).second; End > FirstAccumulator)
      Own.Accumulators = std::max(Own.Accumulators, End - FirstAccumulator);
    else if (End > FirstVector)
      Own.Vectors = std::max(Own.Vectors, End - FirstVector);
    else if (End <= S101 - S0 + 1)
      Own.Scalars = std::max(Own.Scalars, End);
  }
  if (!Info.IsEntry)
    MostCallable = std::max(MostCallable, Own.Accumulators);
  if (Info.Hardware.SinceCDNA2)
    Own.Vectors =
        std::max(Own.Vectors, countVectorsForShifts(MF, Info.Hardware));
}

Resources EntryPoints::addCallees(const Function &Kernel) const {
  const Usage &Root = Usages.find(&Kernel)->second;
  Resources Total = Root.Own;
  // The deepest stack from each function, once its walk has ended.
  DenseMap<const Function *, std::optional<unsigned>> Depths;
  auto Walk = [&](const Function *F, auto &Self) -> unsigned {
    const auto *Found = Usages.find(F);
    // The linker may take another module's definition.
    if (Found == Usages.end() || (F != &Kernel && F->isWeakForLinker())) {
      Total.HasDynamicStack = true;
      Total.Scalars = S101 - S0 + 1;
      Total.Vectors = std::max(Total.Vectors, Root.VectorLimit);
      Total.Accumulators = std::max(Total.Accumulators, MostCallable);
    }
    if (Found == Usages.end())
      return 0;
    if (auto [Seen, IsNew] = Depths.try_emplace(F); !IsNew) {
      Total.HasDynamicStack |= !Seen->second;
      return Seen->second.value_or(0);
    }
    const Resources &Own = Found->second.Own;
    Total.Scalars = std::max(Total.Scalars, Own.Scalars);
    Total.Vectors = std::max(Total.Vectors, Own.Vectors);
    Total.Accumulators = std::max(Total.Accumulators, Own.Accumulators);
    Total.HasDynamicStack |= Own.HasDynamicStack;
    unsigned Below = 0;
    for (const Function *Callee : Found->second.Callees)
      Below = std::max(Below, Self(Callee, Self));
    return *(Depths[F] = SaturatingAdd(Own.PrivateBytes, Below));
  };
  Total.PrivateBytes = Walk(&Kernel, Walk);
  return Total;
}

void EntryPoints::emitKernels(const Module &M, const MCSubtargetInfo &STI) {
  const Chip &C = getChip(STI);
  unsigned Version = getVersion(M, C);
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
    Resources Total = addCallees(*Kernel);
    // Version 4 cannot ask for a stack of unknown size.
    constexpr unsigned AssumedStackBytes = 16384;
    if (Version == 4 && std::exchange(Total.HasDynamicStack, false))
      Total.PrivateBytes += AssumedStackBytes;
    Printer.OutStreamer->switchSection(
        Printer.getObjFileLowering().getReadOnlySection());
    Printer.OutStreamer->emitValueToAlignment(Align(64));
    getCodeObject().emitDescriptor(*Printer.getSymbol(Kernel),
                                   listSettings(Total, C), STI);

    msgpack::MapDocNode Entry = List[Index].getMap();
    Entry[".group_segment_fixed_size"] = Total.LocalBytes;
    Entry[".private_segment_fixed_size"] = Total.PrivateBytes;
    if (Version > 4)
      Entry[".uses_dynamic_stack"] = Total.HasDynamicStack;
    Entry[".sgpr_count"] = Total.Scalars + C.getHiddenScalars();
    Entry[".vgpr_count"] = Total.countAllVectors(C);
    if (C.HasAccumulators)
      Entry[".agpr_count"] = Total.Accumulators;
    Entry[".sgpr_spill_count"] = Usages[Kernel].ScalarSpills;
    Entry[".vgpr_spill_count"] = Usages[Kernel].VectorSpills;
    Entry[".wavefront_size"] = C.WaveSize;
    if (C.Gen != GFX9 && Version > 4)
      Entry[".workgroup_processor_mode"] =
          unsigned(!STI.hasFeature(FeatureCUMode));
  }

  msgpack::MapDocNode Root = Metadata.getMapNode();
  Metadata.getRoot() = Root;
  Root["amdhsa.kernels"] = List;
  Root["amdhsa.target"] = Metadata.getNode(getTargetID(STI), /*Copy=*/true);
  if (const NamedMDNode *Formats = M.getNamedMetadata(PrintfFormats))
    for (const MDNode *Node : Formats->operands())
      for (const MDOperand &Op : Node->operands())
        if (const auto *Format = dyn_cast_or_null<MDString>(Op))
          Root["amdhsa.printf"]
              .getArray(/*Convert=*/true)
              .push_back(Metadata.getNode(Format->getString()));
  msgpack::ArrayDocNode &Numbers =
      Root["amdhsa.version"].getArray(/*Convert=*/true);
  Numbers[0] = 1U;
  Numbers[1] = Version == 4 ? 1U : 2U;
  getCodeObject().emitMetadata(Metadata, STI);
}

void EntryPoints::emit(const Module &M, const MCSubtargetInfo &STI) {
  const Chip &C = getChip(STI);
  for (const Function *F : make_first_range(Usages))
    if (Usages[F].IsEntry)
      if (unsigned Bytes = addCallees(*F).PrivateBytes;
          Bytes > C.getMostPrivateBytes())
        isel::diagnose(*F,
                       "a stack of " + Twine(Bytes) +
                           " bytes, with its callees', exceeds the limit of " +
                           Twine(C.getMostPrivateBytes()),
                       {});
  Triple::OSType OS = STI.getTargetTriple().getOS();
  // The prefetcher runs past the last instruction. Mesa pads for itself.
  if ((C.SinceCDNA2 || C.Gen != GFX9) && OS != Triple::Mesa3D) {
    constexpr int64_t CodeEnd = 0xbf9f0000;
    Printer.OutStreamer->switchSection(
        Printer.getObjFileLowering().getTextSection());
    Printer.OutStreamer->emitFill(
        *MCConstantExpr::create(C.SinceCDNA2 ? 256 : 128, Printer.OutContext),
        4, C.SinceCDNA2 ? NopWord : CodeEnd);
  }
  if (OS == Triple::AMDHSA)
    emitKernels(M, STI);
  if (OS == Triple::AMDPAL)
    emitForPAL(M, STI);
  else
    emitForMesa(STI);
}
