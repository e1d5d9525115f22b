// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Registers AMDGPU's MC layer, and decides which CPUs and constants it takes.

#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "AMDGPUChips.h"
#include "MCTargetDesc/AMDGPUBaseInfo.h"
#include "TargetInfo/AMDGPUTargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/MC/Obstacle.h"
#include "llvm/CodeGen/ISelCommon/MC/QuotedNames.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;

#define GET_REGINFO_MC_DESC
#include "AMDGPUGenRegisterInfo.inc"
#define GET_INSTRINFO_MC_DESC
#include "AMDGPUGenInstrInfo.inc"
#define GET_SUBTARGETINFO_MC_DESC
#include "AMDGPUGenSubtargetInfo.inc"

namespace {

struct AMDGPUAsmInfo : isel::QuotingAsmInfo {
  AMDGPUAsmInfo(const Triple &, const MCTargetOptions &) {
    CodePointerSize = 8;
    StackGrowsUp = true;
    CommentString = ";";
    HasSingleParameterDotFile = false;
    MinInstAlignment = 4;
    MaxInstLength = 12;
    SeparatorString = "\n";
    InlineAsmStart = "#ASMSTART";
    InlineAsmEnd = "#ASMEND";
    SupportsDebugInformation = true;
  }
};

} // namespace

const MCInstrDesc &AMDGPU::getDesc(unsigned Opcode) {
  // The table runs backwards.
  return AMDGPUDescs.Insts[INSTRUCTION_LIST_END - 1 - Opcode];
}

unsigned AMDGPU::getSourceBits(const MCOperandInfo &Info) {
  if (Info.OperandType == OPERAND_F16)
    return 16;
  return is_contained({OPERAND_B64, OPERAND_F64}, Info.OperandType) ? 64 : 32;
}

unsigned AMDGPU::getRegisterNumber(MCRegister Reg) {
  return AMDGPURegEncodingTable[Reg];
}

unsigned AMDGPU::getClassWords(unsigned ClassID) {
  return AMDGPUMCRegisterClasses[ClassID].getSizeInBits() / 32;
}

// The classes that hold both list their vectors first.
bool AMDGPU::holdsOnlyVectors(unsigned ClassID) {
  return getRegisterNumber(AMDGPUMCRegisterClasses[ClassID].end()[-1]) >=
         FirstVector;
}

bool AMDGPU::holdsAccumulators(unsigned ClassID) {
  return getRegisterNumber(*AMDGPUMCRegisterClasses[ClassID].begin()) >=
         FirstAccumulator;
}

bool AMDGPU::holdsOnlyScalars(unsigned ClassID) {
  return getRegisterNumber(*AMDGPUMCRegisterClasses[ClassID].begin()) <
         FirstVector;
}

constexpr unsigned InlineZero = 128, LastPositive = 192, FirstFloat = 240;

static constexpr struct {
  uint64_t Forms[3];
  StringLiteral Text;
} InlineFloats[] = {
    {{0x3800, 0x3f000000, 0x3fe0000000000000}, "0.5"},
    {{0xb800, 0xbf000000, 0xbfe0000000000000}, "-0.5"},
    {{0x3c00, 0x3f800000, 0x3ff0000000000000}, "1.0"},
    {{0xbc00, 0xbf800000, 0xbff0000000000000}, "-1.0"},
    {{0x4000, 0x40000000, 0x4000000000000000}, "2.0"},
    {{0xc000, 0xc0000000, 0xc000000000000000}, "-2.0"},
    {{0x4400, 0x40800000, 0x4010000000000000}, "4.0"},
    {{0xc400, 0xc0800000, 0xc010000000000000}, "-4.0"},
    {{0x3118, 0x3e22f983, 0x3fc45f306dc9c882}, "0.15915494309189532"}};

std::optional<AMDGPU::InlineConstant>
AMDGPU::findInlineConstant(int64_t Value, unsigned Bits) {
  Value = SignExtend64(Value, Bits);
  if (Value >= -16 && Value <= 64)
    return InlineConstant{
        unsigned(Value < 0 ? LastPositive - Value : InlineZero + Value), {}};
  for (auto [Index, Float] : enumerate(InlineFloats))
    if (Float.Forms[Bits / 32] == (Value & maxUIntN(Bits)))
      return InlineConstant{unsigned(FirstFloat + Index), Float.Text};
  return std::nullopt;
}

std::optional<AMDGPU::InlineConstant>
AMDGPU::findInlineConstant(int64_t Value, const MCOperandInfo &Info) {
  auto Found = findInlineConstant(Value, getSourceBits(Info));
  bool IsFloat = Found && !Found->Text.empty();
  return IsFloat && Info.OperandType == OPERAND_PACKED ? std::nullopt : Found;
}

std::optional<int64_t> AMDGPU::decodeInlineConstant(unsigned Encoding,
                                                    unsigned Bits) {
  if (Encoding - InlineZero <= 80)
    return Encoding > LastPositive ? int(LastPositive - Encoding)
                                   : int(Encoding - InlineZero);
  if (Encoding - FirstFloat < std::size(InlineFloats))
    return InlineFloats[Encoding - FirstFloat].Forms[Bits / 32];
  return std::nullopt;
}

ArrayRef<isel::Setting> AMDGPU::getSettings() {
  static constexpr isel::Setting Rows[] = {
#include "../AMDGPUSettings.def"
  };
  return Rows;
}

std::string AMDGPU::findUnsupportedTarget(StringRef CPU, StringRef Features) {
  if (!CPU.empty() && CPU != "help" && !findChip(CPU))
    return ("the CPU '" + CPU + "'").str();
  bool IsGFX9 = CPU.empty() || CPU.starts_with("gfx9");
  for (StringRef Feature : split(Features, ','))
    if (IsGFX9 &&
        is_contained({"+wavefrontsize32", "-wavefrontsize64"}, Feature))
      return ("the feature '" + Feature + "'").str();
  return isel::findRefusedFeature(getSettings(), Features);
}

std::string AMDGPU::selectFeatures(StringRef Features) {
  std::string Kept = Features.contains("+cpuhelp") ? "+cpuhelp," : "";
  for (StringRef Setting : {"xnack", "sramecc"}) {
    StringRef Prefix;
    for (StringRef Feature : split(Features, ','))
      if (Feature.substr(1) == Setting)
        Prefix = Feature[0] == '+' ? "+" : "+no-";
    if (!Prefix.empty())
      Kept += (Prefix + Setting + ",").str();
  }
  StringRef Waves;
  for (StringRef Feature : split(Features, ',')) {
    if (is_contained({"cumode", "ldsbankcount16"}, Feature.substr(1)))
      Kept += (Feature + ",").str();
    if (Feature.starts_with("+wavefrontsize"))
      Waves = Feature == "+wavefrontsize64" ? "+wavefrontsize64"
                                            : "+wavefrontsize32";
  }
  return Kept + Waves.str();
}

std::string AMDGPU::findObstacle(const Triple &TT, StringRef CPU,
                                 StringRef Features) {
  std::string What =
      is_contained({Triple::AMDHSA, Triple::AMDPAL, Triple::Mesa3D}, TT.getOS())
          ? findUnsupportedTarget(CPU, Features)
          : "the triple '" + TT.str() + "'";
  return What.empty()
             ? What
             : What + " is not supported; the AMDGPU target is "
                      "amdgcn-amd-amdhsa, -amdpal or -mesa3d on gfx9 to gfx12";
}

// An error here comes before the table's own warning about an unknown CPU.
static MCSubtargetInfo *createSubtargetInfo(const Triple &TT, StringRef CPU,
                                            StringRef Features) {
  if (std::string Why = AMDGPU::findObstacle(TT, CPU, Features); !Why.empty())
    return isel::refuseSubtarget(Why);
  if (CPU.empty())
    CPU = AMDGPU::DefaultCPU;
  return createAMDGPUMCSubtargetInfoImpl(TT, CPU, CPU,
                                         AMDGPU::selectFeatures(Features));
}

extern "C" LLVM_EXTERNAL_VISIBILITY void LLVMInitializeAMDGPUTargetMC() {
  Target &T = getTheAMDGPUTarget();
  RegisterMCAsmInfo<AMDGPUAsmInfo> Syntax(T);
  TargetRegistry::RegisterMCInstrInfo(T, [] {
    auto *Info = new MCInstrInfo();
    InitAMDGPUMCInstrInfo(Info);
    return Info;
  });
  TargetRegistry::RegisterMCRegInfo(T, [](const Triple &) {
    auto *Info = new MCRegisterInfo();
    InitAMDGPUMCRegisterInfo(Info, AMDGPU::S30_S31);
    return Info;
  });
  TargetRegistry::RegisterMCSubtargetInfo(T, createSubtargetInfo);
  TargetRegistry::RegisterMCInstPrinter(T, AMDGPU::createInstPrinter);
  TargetRegistry::RegisterMCCodeEmitter(T, AMDGPU::createCodeEmitter);
  TargetRegistry::RegisterMCAsmBackend(T, AMDGPU::createAsmBackend);
  AMDGPU::registerCodeObjectStreamers(T);
}
