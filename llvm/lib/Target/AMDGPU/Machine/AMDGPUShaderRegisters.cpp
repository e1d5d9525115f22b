// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The values that a driver writes to the hardware's registers to run a shader.
// Mesa reads them from a section, and PAL from metadata.

#include "AMDGPUConventions.h"
#include "Machine/AMDGPUEntryPoints.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

/// A register's number counts words.
using RegisterValues = SmallVector<std::pair<unsigned, unsigned>, 8>;

struct Stage {
  CallingConv::ID Convention;
  StringLiteral Name;
  /// The first of its two registers of resources, and the one that sizes
  /// scratch.
  unsigned Resources, ScratchRing;
  /// From gfx10 on, where the stage has them: the bits that order memory and
  /// that let a group span two compute units, and the one for waves of 32.
  unsigned Ordered = 0, Spanning = 0, WaveRegister = 0, WaveBit = 0;
};

} // namespace

static constexpr Stage Stages[] = {
    {CallingConv::AMDGPU_CS, ".cs", 0x2e12, 0x2e18, 1 << 30, 1 << 29, 0x2e00,
     15},
    {CallingConv::AMDGPU_PS, ".ps", 0x2c0a, 0xa1ba, 1 << 25, 0, 0xa1b6, 15},
    {CallingConv::AMDGPU_VS, ".vs", 0x2c4a, 0xa1ba, 1 << 27, 0, 0xa2d5, 23},
    {CallingConv::AMDGPU_GS, ".gs", 0x2c8a, 0xa1ba, 1 << 25, 1 << 27, 0xa2d5,
     22},
    {CallingConv::AMDGPU_HS, ".hs", 0x2d0a, 0xa1ba, 1 << 24, 1 << 26, 0xa2d5,
     21},
    {CallingConv::AMDGPU_ES, ".es", 0x2cca, 0xa1ba},
    {CallingConv::AMDGPU_LS, ".ls", 0x2d4a, 0xa1ba}};

static const Stage &getStage(const Function &F) {
  return *find_if(Stages, [&](const Stage &S) {
    return S.Convention == F.getCallingConv();
  });
}

static RegisterValues listValues(const Function &F, const Resources &Own,
                                 const MCSubtargetInfo &STI) {
  constexpr unsigned UsedInputs = 0xa1b3, PlacedInputs = 0xa1b4;
  const Chip &C = getChip(STI);
  const Stage &S = getStage(F);
  bool IsCompute = S.Convention == CallingConv::AMDGPU_CS,
       IsPixel = S.Convention == CallingConv::AMDGPU_PS;
  unsigned Denormals = Own.FlushesSingles ? 0xc : 0xf;
  unsigned First = encodeRegisterCounts(Own.countAllVectors(C),
                                        Own.Scalars + C.getHiddenScalars(), C) |
                   Denormals << 16;
  if (C.Gen != GFX12)
    First |= Own.ClampsNaNs << 21 | Own.QuietsNaNs << 23;
  if (C.Gen != GFX9)
    First |= S.Ordered | (STI.hasFeature(FeatureCUMode) ? 0 : S.Spanning);
  unsigned Second = Own.Preloads >> PreloadWaveOffset & 1;
  if (IsCompute)
    Second |= divideCeil(Own.LocalBytes, 512) << 15;
  if (IsPixel)
    Second |= divideCeil(Own.LocalBytes, C.Gen >= GFX11 ? 1024 : 512) << 8;
  RegisterValues Values = {{S.Resources, First}, {S.Resources + 1, Second}};
  if (IsPixel)
    Values.append({{UsedInputs, getNote(F, Note::UsedPixelInputs)},
                   {PlacedInputs, getNote(F, Note::PixelInputs)}});
  return Values;
}

void EntryPoints::emitForMesa(const MCSubtargetInfo &STI) {
  const Chip &C = getChip(STI);
  for (const auto &[F, Used] : Usages) {
    if (!isShader(*F))
      continue;
    RegisterValues Values = listValues(*F, Used.Own, STI);
    // The two user registers are the pointer to scratch.
    if (F->getCallingConv() == CallingConv::AMDGPU_CS)
      Values[1].second |= 2 << 1;
    Values.emplace_back(getStage(*F).ScratchRing,
                        divideCeil(Used.Own.PrivateBytes * C.WaveSize,
                                   C.Gen >= GFX11 ? 256 : 1024)
                            << 12);
    Printer.OutStreamer->switchSection(Printer.OutContext.getELFSection(
        ".AMDGPU.config", ELF::SHT_PROGBITS, 0));
    for (auto [Number, Value] : Values) {
      Printer.OutStreamer->emitInt32(4 * Number);
      Printer.OutStreamer->emitInt32(Value);
    }
  }
}

// The front end may have begun the metadata, and set bits of the same
// registers.
void EntryPoints::emitForPAL(const Module &M, const MCSubtargetInfo &STI) {
  const Chip &C = getChip(STI);
  msgpack::Document Metadata;
  if (const NamedMDNode *Given =
          M.getNamedMetadata("amdgpu.pal.metadata.msgpack")) {
    const MDNode *Node =
        Given->getNumOperands() ? Given->getOperand(0) : nullptr;
    const auto *Bytes = Node && Node->getNumOperands()
                            ? dyn_cast<MDString>(Node->getOperand(0))
                            : nullptr;
    if (!Bytes || (Bytes->getLength() &&
                   !Metadata.readFromBlob(Bytes->getString(), /*Multi=*/false)))
      return M.getContext().emitError(
          "amdgpu.pal.metadata.msgpack is not MessagePack");
  }
  auto Map = [](msgpack::DocNode &Node) -> msgpack::MapDocNode & {
    return Node.getMap(/*Convert=*/true);
  };
  msgpack::MapDocNode &Root = Map(Metadata.getRoot());
  if (auto Version = Root.find("amdpal.version");
      Version != Root.end() && Version->second.isArray() &&
      Version->second.getArray()[0].getKind() == msgpack::Type::UInt &&
      Version->second.getArray()[0].getUInt() >= 3)
    return M.getContext().emitError(
        "PAL metadata of version 3 is not supported");
  msgpack::MapDocNode &Pipeline =
      Map(Root["amdpal.pipelines"].getArray(/*Convert=*/true)[0]);
  for (const auto &[F, Used] : Usages) {
    if (!isShader(*F))
      continue;
    const Stage &S = getStage(*F);
    msgpack::MapDocNode &Entry = Map(Map(Pipeline[".hardware_stages"])[S.Name]);
    Entry[".entry_point"] = Metadata.getNode(F->getName(), /*Copy=*/true);
    Entry[".scratch_memory_size"] = Used.Own.PrivateBytes;
    Entry[".sgpr_count"] = Used.Own.Scalars + C.getHiddenScalars();
    Entry[".vgpr_count"] = Used.Own.countAllVectors(C);
    RegisterValues Values = listValues(*F, Used.Own, STI);
    if (C.WaveSize == 32 && S.WaveRegister)
      Values.emplace_back(S.WaveRegister, 1U << S.WaveBit);
    for (auto [Number, Value] : Values) {
      msgpack::DocNode &Node = Map(Pipeline[".registers"])[Number];
      Node = uint64_t(Value) |
             (Node.getKind() == msgpack::Type::UInt ? Node.getUInt() : 0);
    }
  }
  getCodeObject().emitMetadata(Metadata, STI);
}
