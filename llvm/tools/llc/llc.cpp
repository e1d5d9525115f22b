// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The quick build's llc: IR or machine IR in, assembly or an object out. Nearly
// all of its options come from LLVM's libraries.

#include "../CrashMessage.h"
#include "../Heap.h"
#include "../Producer.h"
#include "Reports.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/LinkAllCodegenComponents.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"
#include <list>

using namespace llvm;

static const codegen::RegisterCodeGenFlags CodeGenFlags;
static cl::opt<std::string> Input(cl::Positional, cl::desc("<input>"),
                                  cl::init("-"));
static cl::opt<std::string> Output("o", cl::desc("Output file"),
                                   cl::value_desc("file"));
static cl::opt<std::string> Language("x",
                                     cl::desc("Input language: ir or mir"));
static cl::opt<std::string>
    TripleName("mtriple", cl::desc("Override the module's triple"));
static cl::opt<char> OptLevel("O", cl::desc("Optimization level, 0 to 3"),
                              cl::Prefix, cl::init('2'));
static cl::list<std::string>
    RunPasses("run-pass", cl::CommaSeparated,
              cl::desc("Run only these machine passes"));
static cl::opt<bool> NoVerify("disable-verify",
                              cl::desc("Do not verify the input"));
static cl::opt<bool> Verbose("asm-verbose", cl::desc("Comment the assembly"),
                             cl::init(true));
static cl::opt<bool> ShowEncoding("show-mc-encoding",
                                  cl::desc("Show each instruction's bytes"));
static cl::opt<bool>
    NoBuiltins("disable-simplify-libcalls",
               cl::desc("Assume nothing of library functions"));

static cl::opt<std::string>
    DwarfName("split-dwarf-file",
              cl::desc("The name by which the object knows its split DWARF"));
static cl::opt<std::string> DwarfOutput("split-dwarf-output",
                                        cl::desc("Where the split DWARF goes"),
                                        cl::value_desc("file"));
static cl::list<std::string>
    IncludeFolders("I", cl::Prefix,
                   cl::desc("Where assembly's .include looks"));
static cl::opt<std::string>
    Binutils("binutils-version",
             cl::desc("Use nothing that binutils of this version lacks"));
// LLVM's own would act at once, and so succeed on any unknown flag that starts
// with this letter.
static cl::opt<bool> Help("h", cl::desc("Alias for --help"), cl::Hidden);

static Error failure(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

namespace {

/// One run of the compiler. An error that has been printed already is an empty
/// message.
class Compilation {
public:
  Error run();

private:
  Error createTargetMachine(StringRef ModuleTriple);
  Error verify();
  Error read();
  Error addChosenPasses(legacy::PassManager &Passes,
                        MachineModuleInfoWrapperPass *Machines,
                        raw_ostream &OS);
  Error compile(raw_pwrite_stream &OS, raw_pwrite_stream *DwarfOS);

  LLVMContext Context;
  std::unique_ptr<LLVMTargetMachine> TM;
  std::unique_ptr<Module> M;
  std::unique_ptr<MIRParser> MIR;
};

/// Prints a diagnostic as LLVM would, but goes on after an error, so that the
/// output file is removed.
struct Reporter : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() != DS_Error)
      return false;
    std::string Message;
    raw_string_ostream OS(Message);
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
    WithColor::error(errs(), "llc") << StringRef(Message).rtrim() << '\n';
    return true;
  }
};

} // namespace

Error Compilation::createTargetMachine(StringRef ModuleTriple) {
  Triple TT(Triple::normalize(TripleName.empty() ? ModuleTriple : TripleName));
  if (TripleName.empty() && ModuleTriple.empty()) {
    if (codegen::getMArch().empty())
      return failure("the input names no target; give one with -mtriple");
    if (Triple Default(TRELLIS_DEFAULT_TRIPLE);
        Default.getArch() ==
        Triple::getArchTypeForLLVMName(codegen::getMArch()))
      TT = Default;
  }
  std::string Message;
  const Target *T =
      TargetRegistry::lookupTarget(codegen::getMArch(), TT, Message);
  if (!T)
    return failure(
        "no target for '" +
        (codegen::getMArch().empty() ? TT.str() : codegen::getMArch()) +
        "'; --version lists the targets");
  std::optional<CodeGenOptLevel> Level = CodeGenOpt::parseLevel(OptLevel);
  if (!Level)
    return failure("the optimization level must be 0, 1, 2 or 3");

  TargetOptions Options = codegen::InitTargetOptionsFromCodeGenFlags(TT);
  Options.MCOptions.AsmVerbose = Verbose;
  Options.MCOptions.ShowMCEncoding = ShowEncoding;
  Options.MCOptions.SplitDwarfFile = DwarfName;
  Options.MCOptions.IASSearchPaths = IncludeFolders;
  if (VersionTuple Version; !Binutils.empty()) {
    if (Binutils != "none" && Version.tryParse(Binutils))
      return failure("-binutils-version must be MAJOR.MINOR or none");
    Options.BinutilsVersion = TargetMachine::parseBinutilsVersion(Binutils);
  }
  TM.reset(static_cast<LLVMTargetMachine *>(T->createTargetMachine(
      TT.str(), codegen::getCPUStr(), codegen::getFeaturesStr(), Options,
      codegen::getExplicitRelocModel(), codegen::getExplicitCodeModel(),
      *Level)));
  return Error::success();
}

static void setAttributes(Function &F) {
  codegen::setFunctionAttributes(codegen::getCPUStr(),
                                 codegen::getFeaturesStr(), F);
}

/// Left to itself, the reader verifies all of a module that has debug
/// information, whatever -disable-verify says, and searches all of any other.
static bool &getSkipsDebugCheck() {
  return static_cast<cl::opt<bool> *>(
             cl::getRegisteredOptions()["disable-auto-upgrade-debug-info"])
      ->getValue();
}

/// Debug information that is stale or broken is dropped, with a warning.
Error Compilation::verify() {
  if (getDebugMetadataVersionFromModule(*M) != DEBUG_METADATA_VERSION &&
      (M->getNamedMetadata("llvm.dbg.cu") ||
       any_of(*M, std::mem_fn(&Function::getSubprogram))))
    UpgradeDebugInfo(*M);
  std::string Faults;
  bool HasBrokenDebugInfo = false;
  if (raw_string_ostream OS(Faults);
      !NoVerify && verifyModule(*M, &OS, &HasBrokenDebugInfo))
    return failure(Input + ": invalid IR: " + StringRef(Faults).rtrim());
  if (HasBrokenDebugInfo)
    UpgradeDebugInfo(*M);
  return Error::success();
}

Error Compilation::read() {
  // The parser needs the target's data layout as soon as it knows the triple.
  std::string TargetError;
  auto GetLayout = [&](StringRef Triple,
                       StringRef) -> std::optional<std::string> {
    TargetError = toString(createTargetMachine(Triple));
    if (!TM)
      return std::nullopt;
    return TM->createDataLayout().getStringRepresentation();
  };
  SMDiagnostic Problem;
  if (Language == "mir" ||
      (Language.empty() && StringRef(Input).ends_with(".mir"))) {
    MIR = createMIRParserFromFile(Input, Problem, Context, setAttributes);
    M = MIR ? MIR->parseIRModule(GetLayout) : nullptr;
  } else {
    auto File = MemoryBuffer::getFileOrSTDIN(Input);
    if (!File)
      return createFileError(Input, File.getError());
    if (Error E = trellis::checkProducer(**File))
      return createFileError(Input, std::move(E));
    SaveAndRestore Later(getSkipsDebugCheck(), true);
    M = parseIR(**File, Problem, Context, ParserCallbacks(GetLayout));
  }
  if (!M) {
    if (!MIR)
      Problem.print("llc", errs());
    return failure("");
  }
  if (!TM)
    return failure(TargetError);

  M->setTargetTriple(TM->getTargetTriple().str());
  if (Error E = verify())
    return E;
  if (!codegen::getCPUStr().empty() || !MIR)
    for (Function &F : *M)
      setAttributes(F);
  return Error::success();
}

Error Compilation::addChosenPasses(legacy::PassManager &Passes,
                                   MachineModuleInfoWrapperPass *Machines,
                                   raw_ostream &OS) {
  TargetPassConfig *Config = TM->createPassConfig(Passes);
  Passes.add(Config);
  Passes.add(Machines);
  if (!MIR)
    return failure("-run-pass needs a .mir file");
  Config->printAndVerify("");
  for (const std::string &Name : RunPasses) {
    if (Name == "none")
      continue;
    const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Name);
    if (!Info || !Info->getNormalCtor())
      return failure("-run-pass cannot run '" + Name + "'");
    Passes.add(Info->createPass());
    Config->addMachinePostPasses("After " + Name);
  }
  Config->setInitialized();
  Passes.add(createPrintMIRPass(OS));
  return Error::success();
}

Error Compilation::compile(raw_pwrite_stream &OS, raw_pwrite_stream *DwarfOS) {
  legacy::PassManager Passes;
  TargetLibraryInfoImpl Library(TM->getTargetTriple());
  if (NoBuiltins)
    Library.disableAllFunctions();
  Passes.add(new TargetLibraryInfoWrapperPass(Library));

  auto *Machines = new MachineModuleInfoWrapperPass(TM.get());
  if (!RunPasses.empty()) {
    if (Error E = addChosenPasses(Passes, Machines, OS))
      return E;
  } else if (TM->addPassesToEmitFile(Passes, OS, DwarfOS,
                                     codegen::getFileType(), NoVerify,
                                     Machines)) {
    return failure("the target cannot write this kind of file");
  }
  TM->getObjFileLowering()->Initialize(Machines->getMMI().getContext(), *TM);
  if (MIR && MIR->parseMachineFunctions(*M, Machines->getMMI()))
    return failure("");
  Passes.run(*M);
  return Context.getDiagHandlerPtr()->HasErrors ? failure("")
                                                : Error::success();
}

static std::string getOutputName() {
  if (!Output.empty() || Input == "-" ||
      codegen::getFileType() == CodeGenFileType::Null)
    return Output.empty() ? "-" : Output.getValue();
  SmallString<128> Name(Input);
  sys::path::replace_extension(
      Name, codegen::getFileType() == CodeGenFileType::ObjectFile ? "o" : "s");
  return Name.str().str();
}

namespace {

/// Nothing is written unless everything compiles, even to a pipe.
struct OutputFile {
  explicit OutputFile(StringRef Name)
      : Name(Name), File(Name, Code, sys::fs::OF_None) {}

  Error getError() const {
    return Code ? createFileError(Name, Code) : Error::success();
  }
  Error write() {
    File.os() << Bytes;
    File.os().flush();
    Code = File.os().error();
    File.os().clear_error();
    return getError();
  }

  std::string Name;
  std::error_code Code;
  ToolOutputFile File;
  SmallString<0> Bytes;
  raw_svector_ostream Buffer{Bytes};
};

} // namespace

Error Compilation::run() {
  if (codegen::getMCPU() == "help" ||
      is_contained(codegen::getMAttrs(), "help"))
    return createTargetMachine(
        codegen::getMArch().empty() ? TRELLIS_DEFAULT_TRIPLE : "");
  Context.setDiagnosticHandler(std::make_unique<Reporter>(),
                               /*RespectFilters=*/true);
  std::string Name = getOutputName();
  trellis::Reports Reports;
  if (Error E = Reports.start(Context))
    return E;
  if (Error E = read())
    return E;

  std::list<OutputFile> Files;
  Files.emplace_back(Name);
  if (!DwarfOutput.empty()) {
    if (DwarfName.empty() ||
        codegen::getFileType() != CodeGenFileType::ObjectFile)
      return failure(
          "-split-dwarf-output needs -split-dwarf-file and -filetype=obj");
    Files.emplace_back(DwarfOutput);
  }
  for (OutputFile &Each : Files)
    if (Error E = Each.getError())
      return E;
  if (Error E = compile(Files.front().Buffer,
                        DwarfOutput.empty() ? nullptr : &Files.back().Buffer))
    return E;
  for (OutputFile &Each : Files)
    if (Error E = Each.write())
      return E;
  if (Error E = Reports.finish(Name))
    return E;
  for (OutputFile &Each : Files)
    Each.File.keep();
  return Error::success();
}

static void reportFatalError(void *, const char *Message, bool IsInternal) {
  WithColor::error(errs(), "llc")
      << (IsInternal ? "LLVM ERROR: " : "") << Message << '\n';
  // This removes the output file.
  sys::RunInterruptHandlers();
  sys::Process::Exit(1);
}

int main(int Argc, char **Argv) {
  trellis::useHugePages();
  InitLLVM Init(Argc, Argv);
  trellis::setCrashMessage();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
  for (auto *Register : {initializeCore, initializeCodeGen,
                         initializeScalarOpts, initializeTransformUtils})
    Register(*PassRegistry::getPassRegistry());
  cl::AddExtraVersionPrinter(TargetRegistry::printRegisteredTargetsForVersion);
  cl::ParseCommandLineOptions(Argc, Argv, "Trellis code generator\n");
  if (Help)
    return cl::PrintHelpMessage(/*Hidden=*/false, /*Categorized=*/true), 0;

  ScopedFatalErrorHandler Handler(reportFatalError);
  // Freeing the module piece by piece would take a twentieth of a quick run.
  auto *Job = new Compilation();
  BuryPointer(Job);
  Error E = Job->run();
  if (!E)
    return 0;
  if (std::string Message = toString(std::move(E)); !Message.empty())
    WithColor::error(errs(), "llc") << Message << '\n';
  return 1;
}
