// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The quick build's llvm-mc: the options of the assembler and the disassembler.

#include "../CrashMessage.h"
#include "Assembly.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCTargetOptionsCommandFlags.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using trellis::AssemblyJob;

static const mc::RegisterMCTargetOptionsFlags MCFlags;
static cl::opt<std::string> Input(cl::Positional, cl::desc("<input>"),
                                  cl::init("-"));
static cl::opt<std::string> Output("o", cl::desc("Output file"), cl::init("-"));
static cl::opt<std::string> TripleName("triple", cl::desc("Target triple"));
static cl::opt<std::string> Arch("arch", cl::desc("Target architecture"));
static cl::opt<std::string> CPU("mcpu", cl::desc("Target CPU"));
static cl::list<std::string> Features("mattr", cl::CommaSeparated,
                                      cl::desc("Target features"));
static cl::opt<AssemblyJob::Outputs>
    Kind("filetype", cl::desc("What to write"),
         cl::values(clEnumValN(AssemblyJob::Text, "asm", "Assembly"),
                    clEnumValN(AssemblyJob::Object, "obj", "An object"),
                    clEnumValN(AssemblyJob::Nothing, "null", "Nothing")));
static cl::opt<bool> Assemble("assemble",
                              cl::desc("Read assembly (the default)"));
static cl::opt<bool> Disassemble("disassemble",
                                 cl::desc("Read bytes, written as numbers"));
static cl::opt<bool> ShowEncoding("show-encoding",
                                  cl::desc("Show each instruction's bytes"));
static cl::opt<bool> PrintHex("print-imm-hex",
                              cl::desc("Print numbers in hexadecimal"));
static cl::opt<bool> PIC("position-independent",
                         cl::desc("Make position-independent tables"));
static cl::opt<bool> NoExecStack("no-exec-stack",
                                 cl::desc("Mark the stack as not executable"));
static cl::opt<bool> Debug("g", cl::desc("Describe the source in DWARF"));
static cl::list<std::string> Includes("I", cl::Prefix,
                                      cl::desc("Folder of included files"));
static cl::list<std::string> Definitions("defsym",
                                         cl::desc("Define NAME=INTEGER"));

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  trellis::setCrashMessage();
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllAsmParsers();
  InitializeAllDisassemblers();
  cl::AddExtraVersionPrinter(TargetRegistry::printRegisteredTargetsForVersion);
  cl::ParseCommandLineOptions(Argc, Argv,
                              "Trellis assembler and disassembler\n");

  AssemblyJob Job;
  Job.Triple = TripleName;
  Job.Arch = Arch;
  Job.CPU = CPU;
  Job.Features = join(Features, ",");
  Job.Input = Input;
  Job.Output = Output;
  Job.Kind = Kind;
  Job.Disassembles = Disassemble;
  Job.ShowsEncoding = ShowEncoding;
  Job.PrintsHex = PrintHex;
  Job.IsPositionIndependent = PIC;
  Job.DescribesSource = Debug;
  if (SmallString<128> Here; !sys::fs::current_path(Here))
    Job.SourceFolder = Here.str();
  Job.IncludeFolders = Includes;
  Job.Definitions = Definitions;
  Job.Options = mc::InitMCTargetOptionsFromFlags();
  Job.Options.AsmVerbose = true;
  Job.Options.MCNoExecStack = NoExecStack;
  return Job.run("llvm-mc");
}
