// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// ARM's directives as text. LLVM's MCStreamer.h declares ARMTargetStreamer and
// leaves it to the target to define; the base class ignores every directive.

#include "MCTargetDesc/ARMInstPrinter.h"
#include "MCTargetDesc/ARMMCTargetDesc.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/ConstantPools.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;

using Base = ARMTargetStreamer;

Base::ARMTargetStreamer(MCStreamer &S)
    : MCTargetStreamer(S), ConstantPools(new AssemblerConstantPools()) {}
Base::~ARMTargetStreamer() = default;

// Literals and raw instructions, from assembly source.
const MCExpr *Base::addConstantPoolEntry(const MCExpr *Value, SMLoc Loc) {
  return ConstantPools->addEntry(Streamer, Value, 4, Loc);
}
void Base::emitCurrentConstantPool() {
  ConstantPools->emitForCurrentSection(Streamer);
  ConstantPools->clearCacheForCurrentSection(Streamer);
}
void Base::emitConstantPools() { ConstantPools->emitAll(Streamer); }
void Base::emitInst(uint32_t, char) {}

// Unwinding.
void Base::emitFnStart() {}
void Base::emitFnEnd() {}
void Base::emitCantUnwind() {}
void Base::emitPersonality(const MCSymbol *) {}
void Base::emitHandlerData() {}
void Base::emitSetFP(unsigned, unsigned, int64_t) {}
void Base::emitPad(int64_t) {}
void Base::emitUnwindRaw(int64_t, const SmallVectorImpl<uint8_t> &) {}
void Base::emitRegSave(const SmallVectorImpl<unsigned> &, bool) {}

// Build attributes.
void Base::emitAttribute(unsigned, unsigned) {}
void Base::emitTextAttribute(unsigned, StringRef) {}
void Base::emitArch(ARM::ArchKind) {}
void Base::emitArchExtension(uint64_t) {}
void Base::emitFPU(ARM::FPUKind) {}
void Base::finishAttributeSection() {}

// Nothing of ours emits the rest. They are here to fill the vtable.
void Base::reset() {}
void Base::emitMovSP(unsigned, int64_t) {}
void Base::switchVendor(StringRef) {}
void Base::emitObjectArch(ARM::ArchKind) {}
void Base::emitPersonalityIndex(unsigned) {}
void Base::emitThumbSet(MCSymbol *, const MCExpr *) {}
void Base::emitIntTextAttribute(unsigned, unsigned, StringRef) {}
void Base::annotateTLSDescriptorSequence(const MCSymbolRefExpr *) {}
void Base::emitARMWinCFIAllocStack(unsigned, bool) {}
void Base::emitARMWinCFICustom(unsigned) {}
void Base::emitARMWinCFIEpilogEnd() {}
void Base::emitARMWinCFIEpilogStart(unsigned) {}
void Base::emitARMWinCFINop(bool) {}
void Base::emitARMWinCFIPrologEnd(bool) {}
void Base::emitARMWinCFISaveFRegs(unsigned, unsigned) {}
void Base::emitARMWinCFISaveLR(unsigned) {}
void Base::emitARMWinCFISaveRegMask(unsigned, bool) {}
void Base::emitARMWinCFISaveSP(unsigned) {}

namespace {

class TextDirectives : public ARMTargetStreamer {
public:
  TextDirectives(MCStreamer &S, formatted_raw_ostream &OS)
      : ARMTargetStreamer(S), OS(OS) {}

  void emitFnStart() override { OS << "\t.fnstart\n"; }
  void emitFnEnd() override { OS << "\t.fnend\n"; }
  void emitCantUnwind() override { OS << "\t.cantunwind\n"; }
  void emitHandlerData() override { OS << "\t.handlerdata\n"; }
  void emitPad(int64_t Bytes) override { OS << "\t.pad\t#" << Bytes << '\n'; }
  void emitPersonality(const MCSymbol *Routine) override {
    OS << "\t.personality\t";
    Routine->print(OS, Streamer.getContext().getAsmInfo());
    OS << '\n';
  }
  void emitUnwindRaw(int64_t Bytes,
                     const SmallVectorImpl<uint8_t> &Undo) override {
    OS << "\t.unwind_raw\t" << Bytes;
    for (unsigned Byte : Undo)
      OS << ", " << Byte;
    OS << '\n';
  }
  void emitSetFP(unsigned Frame, unsigned Stack, int64_t Offset) override {
    OS << "\t.setfp\t" << ARMInstPrinter::getRegisterName(Frame) << ", "
       << ARMInstPrinter::getRegisterName(Stack) << ", #" << Offset << '\n';
  }
  void emitRegSave(const SmallVectorImpl<unsigned> &Regs,
                   bool AreDoubles) override {
    ListSeparator Comma;
    OS << (AreDoubles ? "\t.vsave\t{" : "\t.save\t{");
    for (unsigned Reg : Regs)
      OS << Comma << ARMInstPrinter::getRegisterName(Reg);
    OS << "}\n";
  }

  void emitAttribute(unsigned Tag, unsigned Value) override {
    OS << "\t.eabi_attribute\t" << Tag << ", " << Value << '\n';
  }
  void emitTextAttribute(unsigned Tag, StringRef Text) override {
    OS << "\t.eabi_attribute\t" << Tag << ", \"" << Text << "\"\n";
  }
  void emitInst(uint32_t Bits, char Width) override {
    OS << "\t.inst"
       << (Width == 'n' ? ".n"
           : Width      ? ".w"
                        : "")
       << '\t' << Bits << '\n';
  }
  void emitArch(ARM::ArchKind Arch) override {
    OS << "\t.arch\t" << ARM::getArchName(Arch) << '\n';
  }
  void emitArchExtension(uint64_t Extension) override {
    OS << "\t.arch_extension\t" << ARM::getArchExtName(Extension) << '\n';
  }
  void emitFPU(ARM::FPUKind FPU) override {
    OS << "\t.fpu\t" << ARM::getFPUName(FPU) << '\n';
  }

private:
  formatted_raw_ostream &OS;
};

} // namespace

MCTargetStreamer *ARM::createTextDirectives(MCStreamer &Streamer,
                                            formatted_raw_ostream &OS,
                                            MCInstPrinter *) {
  return new TextDirectives(Streamer, OS);
}
