// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Puts a target's MC layer together and runs it over one file.

#include "Assembly.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using trellis::AssemblyJob;

namespace {

/// An error that has been printed already is an empty message.
class Session {
public:
  Session(const AssemblyJob &Job, const Target &T, const Triple &TT,
          std::unique_ptr<MemoryBuffer> Source);
  Error run(raw_pwrite_stream &OS, raw_pwrite_stream *SplitOS);

private:
  std::unique_ptr<MCStreamer> createStreamer(raw_pwrite_stream &OS,
                                             raw_pwrite_stream *SplitOS);
  Error assemble(MCStreamer &Out);
  Error readBytes(std::vector<uint8_t> &Bytes, std::vector<SMLoc> &Places);
  Error disassemble(MCStreamer &Out);

  const AssemblyJob &Job;
  const Target &T;
  SourceMgr Sources;
  std::unique_ptr<MCRegisterInfo> MRI;
  std::unique_ptr<MCAsmInfo> MAI;
  std::unique_ptr<MCInstrInfo> MII;
  std::unique_ptr<MCSubtargetInfo> STI;
  MCContext Context;
  std::unique_ptr<MCObjectFileInfo> Sections;
};

} // namespace

static Error failure(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

Session::Session(const AssemblyJob &Job, const Target &T, const Triple &TT,
                 std::unique_ptr<MemoryBuffer> Source)
    : Job(Job), T(T), MRI(T.createMCRegInfo(TT.str())),
      MAI(T.createMCAsmInfo(*MRI, TT.str(), Job.Options)),
      MII(T.createMCInstrInfo()),
      STI(T.createMCSubtargetInfo(TT.str(), Job.CPU, Job.Features)),
      Context(TT, MAI.get(), MRI.get(), STI.get(), &Sources, &Job.Options),
      Sections(T.createMCObjectFileInfo(Context, Job.IsPositionIndependent)) {
  Context.setObjectFileInfo(Sections.get());
  Context.setGenDwarfForAssembly(Job.DescribesSource);
  Context.setDwarfVersion(Job.Options.DwarfVersion ? Job.Options.DwarfVersion
                                                   : 4);
  if (!Job.SourceFolder.empty())
    Context.setCompilationDir(Job.SourceFolder);
  Context.setDwarfFormat(Job.Options.Dwarf64 ? dwarf::DWARF64 : dwarf::DWARF32);
  Context.setDwarfDebugFlags(Job.CommandLine);
  Context.setDwarfDebugProducer(Job.Producer);
  for (StringRef Mapping : Job.PrefixMaps)
    Context.addDebugPrefixMapEntry(Mapping.split('=').first.str(),
                                   Mapping.split('=').second.str());
  Context.setMainFileName(Job.SourceName);
  if (Job.DescribesSource)
    Context.setGenDwarfRootFile(Job.Input, Source->getBuffer());
  Sources.AddNewSourceBuffer(std::move(Source), SMLoc());
  Sources.setIncludeDirs(Job.IncludeFolders);
}

std::unique_ptr<MCStreamer>
Session::createStreamer(raw_pwrite_stream &OS, raw_pwrite_stream *SplitOS) {
  if (Job.Kind == AssemblyJob::Nothing)
    return std::unique_ptr<MCStreamer>(T.createNullStreamer(Context));
  std::unique_ptr<MCAsmBackend> Backend(
      T.createMCAsmBackend(*STI, *MRI, Job.Options));
  std::unique_ptr<MCCodeEmitter> Emitter(T.createMCCodeEmitter(*MII, Context));
  if (Job.Kind == AssemblyJob::Object && !Job.Disassembles) {
    std::unique_ptr<MCObjectWriter> Writer =
        SplitOS ? Backend->createDwoObjectWriter(OS, *SplitOS)
                : Backend->createObjectWriter(OS);
    return std::unique_ptr<MCStreamer>(T.createMCObjectStreamer(
        Context.getTargetTriple(), Context, std::move(Backend),
        std::move(Writer), std::move(Emitter), *STI));
  }
  MCInstPrinter *Printer =
      T.createMCInstPrinter(Context.getTargetTriple(), 0, *MAI, *MII, *MRI);
  Printer->setPrintImmHex(Job.PrintsHex);
  return std::unique_ptr<MCStreamer>(T.createAsmStreamer(
      Context, std::make_unique<formatted_raw_ostream>(OS), Printer,
      Job.ShowsEncoding && !Job.Disassembles ? std::move(Emitter) : nullptr,
      std::move(Backend)));
}

Error Session::assemble(MCStreamer &Out) {
  std::unique_ptr<MCAsmParser> Parser(
      createMCAsmParser(Sources, Context, Out, *MAI));
  std::unique_ptr<MCTargetAsmParser> TargetParser(
      T.createMCAsmParser(*STI, *Parser, *MII, Job.Options));
  Parser->setTargetParser(*TargetParser);
  for (StringRef Definition : Job.Definitions) {
    auto [Name, Text] = Definition.split('=');
    int64_t Value = 0;
    if (Name.empty() || Text.getAsInteger(0, Value))
      return failure("-defsym takes NAME=INTEGER, not '" + Definition + "'");
    Context.setSymbolValue(Out, Name, Value);
  }
  return Parser->Run(/*NoInitialTextSection=*/true) ? failure("")
                                                    : Error::success();
}

Error Session::readBytes(std::vector<uint8_t> &Bytes,
                         std::vector<SMLoc> &Places) {
  for (StringRef Line : split(Sources.getMemoryBuffer(1)->getBuffer(), '\n')) {
    SmallVector<StringRef, 16> Numbers;
    SplitString(Line.split('#').first, Numbers, " \t\r,[]");
    for (StringRef Number : Numbers) {
      Places.push_back(SMLoc::getFromPointer(Number.data()));
      if (Number.getAsInteger(0, Bytes.emplace_back()))
        Context.reportError(Places.back(), "this is not a byte");
    }
  }
  return Context.hadError() ? failure("") : Error::success();
}

Error Session::disassemble(MCStreamer &Out) {
  std::vector<uint8_t> Bytes;
  std::vector<SMLoc> Places;
  if (Error E = readBytes(Bytes, Places))
    return E;
  std::unique_ptr<MCDisassembler> Reader(T.createMCDisassembler(*STI, Context));
  for (uint64_t At = 0, Size = 0; At < Bytes.size();
       At += std::max<uint64_t>(Size, 1)) {
    MCInst Inst;
    if (!Reader->getInstruction(Inst, Size, ArrayRef(Bytes).drop_front(At), At,
                                nulls())) {
      Context.reportWarning(Places[At], "invalid instruction encoding");
      continue;
    }
    // An encoder expects a label where a decoded branch has a distance.
    if (Job.ShowsEncoding)
      Out.AddComment("encoding: [" +
                     join(map_range(ArrayRef(Bytes).slice(At, Size),
                                    [](uint8_t Byte) {
                                      return "0x" +
                                             toHex(Byte, /*LowerCase=*/true);
                                    }),
                          ",") +
                     "]");
    Out.emitInstruction(Inst, *STI);
  }
  return Error::success();
}

Error Session::run(raw_pwrite_stream &OS, raw_pwrite_stream *SplitOS) {
  std::unique_ptr<MCStreamer> Out = createStreamer(OS, SplitOS);
  Out->initSections(Job.Options.MCNoExecStack, *STI);
  if (Job.Options.MCNoExecStack)
    Out->switchSection(Sections->getTextSection());
  Error E = Job.Disassembles ? disassemble(*Out) : assemble(*Out);
  return E || !Context.hadError() ? std::move(E) : failure("");
}

Error AssemblyJob::translate(std::unique_ptr<MemoryBuffer> Source,
                             raw_pwrite_stream &OS,
                             raw_pwrite_stream *SplitOS) const {
  llvm::Triple TT(llvm::Triple::normalize(Triple));
  std::string Message;
  const Target *T = TargetRegistry::lookupTarget(Arch, TT, Message);
  if (!T)
    return failure("no target for '" + (Arch.empty() ? Triple : Arch) +
                   "'; give one with -triple");
  if (!T->hasMCAsmParser())
    return failure(
        Twine("the ") + T->getBackendName() +
        " target has no assembler; with clang, use -fno-integrated-as");
  return Session(*this, *T, TT, std::move(Source)).run(OS, SplitOS);
}

/// Writes to what \p Name is, which may be a link or a pipe, and does not
/// replace it.
static Error writeTo(StringRef Name, StringRef Bytes) {
  std::error_code Code;
  ToolOutputFile File(Name, Code, sys::fs::OF_None);
  if (Code)
    return createFileError(Name, Code);
  File.os() << Bytes;
  File.os().flush();
  if (Code = File.os().error(); Code) {
    File.os().clear_error();
    return createFileError(Name, Code);
  }
  File.keep();
  return Error::success();
}

static Error runJob(const AssemblyJob &Job) {
  auto Source = MemoryBuffer::getFileOrSTDIN(Job.Input, /*IsText=*/true);
  if (!Source)
    return createFileError(Job.Input, Source.getError());
  SmallString<0> Bytes, SplitBytes;
  raw_svector_ostream Buffer(Bytes), SplitBuffer(SplitBytes);
  bool Splits = !Job.SplitOutput.empty();
  if (Error E = Job.translate(std::move(*Source), Buffer,
                              Splits ? &SplitBuffer : nullptr))
    return E;
  if (Error E =
          Splits ? writeTo(Job.SplitOutput, SplitBytes) : Error::success())
    return E;
  return writeTo(Job.Output, Bytes);
}

static void reportFatalError(void *Tool, const char *Message, bool) {
  WithColor::error(errs(), *static_cast<StringRef *>(Tool)) << Message << '\n';
  sys::Process::Exit(1);
}

int AssemblyJob::run(StringRef Tool) const {
  ScopedFatalErrorHandler Handler(reportFatalError, &Tool);
  Error E = runJob(*this);
  if (!E)
    return 0;
  if (std::string Message = toString(std::move(E)); !Message.empty())
    WithColor::error(errs(), Tool) << Message << '\n';
  return 1;
}
