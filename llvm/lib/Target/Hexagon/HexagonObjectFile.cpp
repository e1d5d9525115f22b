// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Chooses small data. There is none unless it is asked for, since lld lacks its
// relocations, and none on Linux, where nothing sets gp.

#include "HexagonObjectFile.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static cl::opt<unsigned>
    MostBytes("hexagon-small-data-threshold", cl::Hidden,
              cl::desc("Address variables up to this size from gp"));

// Another file's definition could be anywhere.
unsigned HexagonObjectFile::getSmallAccess(const GlobalValue &Global,
                                           const TargetMachine &TM) {
  const auto *Variable = dyn_cast<GlobalVariable>(&Global);
  if (!MostBytes || !Variable || TM.isPositionIndependent() ||
      TM.getTargetTriple().isOSLinux() ||
      !Variable->isStrongDefinitionForLinker() || Variable->isConstant() ||
      Variable->isThreadLocal() || Variable->hasSection() ||
      Variable->hasImplicitSection() || Variable->hasComdat())
    return 0;
  const DataLayout &DL = Variable->getDataLayout();
  uint64_t Bytes = DL.getTypeAllocSize(Variable->getValueType());
  return Bytes > MostBytes
             ? 0
             : std::min<uint64_t>({bit_floor(Bytes),
                                   DL.getPreferredAlign(Variable).value(), 8});
}

MCSection *
HexagonObjectFile::SelectSectionForGlobal(const GlobalObject *Global,
                                          SectionKind Kind,
                                          const TargetMachine &TM) const {
  unsigned Access = getSmallAccess(*Global, TM);
  if (!Access)
    return TargetLoweringObjectFileELF::SelectSectionForGlobal(Global, Kind,
                                                               TM);
  std::string Own =
      TM.getDataSections() ? "." + TM.getSymbol(Global)->getName().str() : "";
  return getContext().getELFSection(
      (Kind.isBSS() ? ".sbss." : ".sdata.") + Twine(Access) + Own,
      Kind.isBSS() ? ELF::SHT_NOBITS : ELF::SHT_PROGBITS,
      ELF::SHF_ALLOC | ELF::SHF_WRITE | ELF::SHF_HEX_GPREL);
}

const MCExpr *
HexagonObjectFile::getDebugThreadLocalSymbol(const MCSymbol *Symbol) const {
  return MCSymbolRefExpr::create(Symbol, MCSymbolRefExpr::VK_DTPREL,
                                 getContext());
}
