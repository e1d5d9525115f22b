// Usage: threads COUNT FILE...
//
// Compiles COUNT modules in turn and then in eight threads, with each selector and level, through
// the C++ API. Prints how many were refused, and fails if a result differs or memory grows.

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <atomic>
#include <malloc.h>
#include <thread>

using namespace llvm;

namespace {

struct Result {
  SmallString<0> Object;
  std::string Errors;
  bool operator==(const Result &Other) const {
    return Object == Other.Object && Errors == Other.Errors;
  }
};

enum Selector { Fast, Global, DAG, Selectors };
constexpr unsigned Cells = 2 * Selectors, Threads = 8;

void record(const DiagnosticInfo *Info, void *Errors) {
  raw_string_ostream OS(*static_cast<std::string *>(Errors));
  DiagnosticPrinterRawOStream Printer(OS);
  if (Info->getSeverity() == DS_Error)
    Info->print(Printer);
}

Result compile(StringRef File, unsigned Cell) {
  Result Made;
  LLVMContext Context;
  Context.setDiagnosticHandlerCallBack(record, &Made.Errors);
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(File, Problem, Context);
  std::string Message;
  std::unique_ptr<TargetMachine> TM(
      TargetRegistry::lookupTarget(M->getTargetTriple(), Message)
          ->createTargetMachine(M->getTargetTriple(), "", "", {}, Reloc::PIC_, {},
                                Cell < Selectors ? CodeGenOptLevel::None
                                                 : CodeGenOptLevel::Default));
  TM->setFastISel(Cell % Selectors == Fast);
  TM->setGlobalISel(Cell % Selectors == Global);
  raw_svector_ostream OS(Made.Object);
  legacy::PassManager Passes;
  TM->addPassesToEmitFile(Passes, OS, nullptr, CodeGenFileType::ObjectFile);
  Passes.run(*M);
  return Made;
}

size_t measureHeap() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

} // namespace

int main(int Argc, char **Argv) {
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
  unsigned Count = std::stoi(Argv[1]), Files = Argc - 2;
  auto Compile = [&](unsigned N) { return compile(Argv[2 + N % Files], N / Files % Cells); };

  std::vector<Result> Serial;
  unsigned Refused = 0;
  for (unsigned N = 0; N != Files * Cells; ++N) {
    const Result &Made = Serial.emplace_back(Compile(N));
    if (Made.Object.empty() == Made.Errors.empty())
      return outs() << Argv[2 + N % Files] << " has both an object and errors, or neither\n", 1;
    std::error_code Ignored;
    raw_fd_ostream((Argv[2 + N % Files] + ("." + Twine(N / Files))).str(), Ignored) << Made.Object;
  }
  std::atomic<unsigned> Different = 0;
  auto CompileAll = [&](unsigned Total) {
    std::atomic<unsigned> Next = 0;
    std::vector<std::thread> Pool;
    for (unsigned I = 0; I != Threads; ++I)
      Pool.emplace_back([&] {
        for (unsigned N = Next++; N < Total; N = Next++)
          Different += !(Compile(N) == Serial[N % Serial.size()]);
      });
    for (std::thread &Each : Pool)
      Each.join();
  };
  // The first threads make the allocator's arenas.
  CompileAll(Serial.size());
  size_t Before = measureHeap();
  CompileAll(Count);
  ssize_t Growth = measureHeap() - Before;
  for (unsigned N = 0; N != Count; ++N)
    Refused += Serial[N % Serial.size()].Object.empty();
  outs() << Count << " modules, " << Refused << " refused, " << Different << " different, "
         << Growth << " bytes more\n";
  return Different || Growth > 16 << 10;
}
