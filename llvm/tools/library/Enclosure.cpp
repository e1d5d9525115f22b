// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs the whole of code generation as one pass, which neither prints nor ends
// the process, and writes nothing unless the module compiles.

#include "Listener.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/ISelCommon/MC/Obstacle.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonTargetMachine.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/InitializePasses.h"
#include "llvm/Support/Memory.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/SaveAndRestore.h"
#include <sys/mman.h>
#include <ucontext.h>

using namespace llvm;

namespace {

/// Work that LLVM's fatal errors leave, as an exception would. Nothing unwinds,
/// and the module may point at handles in the frames, so the work has a stack
/// of its own that is then never freed.
class Attempt {
public:
  /// Returns the fatal error, if there is one.
  static Error run(function_ref<void()> Work);
  static void giveUp(void *, const char *Reason, bool);

private:
  static constexpr size_t StackSize = 8 << 20;
  static inline thread_local Attempt *Current;

  function_ref<void()> Work;
  ucontext_t Caller;
  std::optional<std::string> Fatal;
};

class Enclosure final : public ModulePass {
public:
  Enclosure(LLVMTargetMachine &TM, raw_pwrite_stream &OS,
            raw_pwrite_stream *DwarfOS, CodeGenFileType Kind,
            bool DisableVerify)
      : ModulePass(ID), TM(TM), OS(OS), DwarfOS(DwarfOS), Kind(Kind),
        DisableVerify(DisableVerify) {}

  StringRef getPassName() const override { return "Generate code"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetLibraryInfoWrapperPass>();
  }
  bool runOnModule(Module &M) override;

private:
  Error check(Module &M) const;
  TargetLibraryInfoImpl copyLibraryInfo(Module &M);
  void compile(Module &M, const trellis::Listener &Heard);

  static inline char ID;
  LLVMTargetMachine &TM;
  raw_pwrite_stream &OS, *DwarfOS;
  CodeGenFileType Kind;
  bool DisableVerify;
};

} // namespace

Error Attempt::run(function_ref<void()> Work) {
  using sys::Memory;
  std::error_code Failure;
  sys::MemoryBlock Stack = Memory::allocateMappedMemory(
      StackSize, nullptr, Memory::MF_READ | Memory::MF_WRITE, Failure);
  if (Failure)
    return errorCodeToError(Failure);
  // An overflow must not reach other memory.
  mprotect(Stack.base(), StackSize / 64, PROT_NONE);

  Attempt Own;
  Own.Work = Work;
  ucontext_t Callee;
  getcontext(&Callee);
  Callee.uc_stack = {Stack.base(), 0, StackSize};
  Callee.uc_link = &Own.Caller;
  makecontext(&Callee, [] { Current->Work(); }, 0);
  SaveAndRestore Nested(Current, &Own);
  const void *Trace = SavePrettyStackState();
  swapcontext(&Own.Caller, &Callee);
  if (!Own.Fatal)
    return errorCodeToError(Memory::releaseMappedMemory(Stack));
  RestorePrettyStackState(Trace);
  return createStringError(inconvertibleErrorCode(), *Own.Fatal);
}

void Attempt::giveUp(void *, const char *Reason, bool) {
  if (!Current) {
    errs() << "LLVM ERROR: " << Reason << '\n';
    return;
  }
  Current->Fatal = Reason;
  setcontext(&Current->Caller);
}

/// Upstream only asserts that the layout fits, and prints what is invalid.
Error Enclosure::check(Module &M) const {
  if (M.getTargetTriple().empty())
    M.setTargetTriple(TM.getTargetTriple().str());
  if (M.getDataLayoutStr().empty())
    M.setDataLayout(TM.createDataLayout());
  if (!TM.isCompatibleDataLayout(M.getDataLayout()))
    return createStringError("the module's data layout is not the target's");
  std::string Faults;
  if (raw_string_ostream Stream(Faults);
      !DisableVerify && verifyModule(M, &Stream))
    return createStringError("invalid IR: " + Faults);
  return Error::success();
}

/// The caller's pass gives it out only as a function sees it.
TargetLibraryInfoImpl Enclosure::copyLibraryInfo(Module &M) {
  Function *Plain = Function::Create(
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false),
      Function::ExternalLinkage, "", M);
  const TargetLibraryInfo &Given =
      getAnalysis<TargetLibraryInfoWrapperPass>().getTLI(*Plain);
  Plain->eraseFromParent();
  TargetLibraryInfoImpl Copy(TM.getTargetTriple());
  for (LibFunc Routine :
       enum_seq(LibFunc(0), NumLibFuncs, force_iteration_on_noniterable_enum))
    if (!Given.has(Routine))
      Copy.setUnavailable(Routine);
  return Copy;
}

void Enclosure::compile(Module &M, const trellis::Listener &Heard) {
  SmallString<0> Code, Dwarf;
  {
    raw_svector_ostream CodeStream(Code), DwarfStream(Dwarf);
    legacy::PassManager Passes;
    Passes.add(new TargetLibraryInfoWrapperPass(copyLibraryInfo(M)));
    if (TM.addPassesToEmitFile(
            Passes, CodeStream, DwarfOS ? &DwarfStream : nullptr, Kind,
            /*DisableVerify=*/true, new MachineModuleInfoWrapperPass(&TM)))
      M.getContext().emitError("the target cannot write this kind of file");
    else
      Passes.run(M);
  }
  if (!Heard.getErrors().empty())
    return;
  OS << Code;
  if (DwarfOS)
    *DwarfOS << Dwarf;
}

bool Enclosure::runOnModule(Module &M) {
  trellis::Listener Heard(M.getContext());
  Error Failure = check(M);
  if (!Failure)
    Failure = Attempt::run([&] { compile(M, Heard); });
  if (Failure)
    M.getContext().emitError(toString(std::move(Failure)));
  return true;
}

/// A program that installs a handler of fatal errors has that one called.
[[gnu::constructor]] static void becomeLibrary() {
  install_fatal_error_handler(Attempt::giveUp);
  isel::ObstaclesAreFatal = false;
  isel::CommonTargetMachine::Enclose =
      [](LLVMTargetMachine &TM, raw_pwrite_stream &OS,
         raw_pwrite_stream *DwarfOS, CodeGenFileType Kind,
         bool DisableVerify) -> Pass * {
    initializeTargetLibraryInfoWrapperPassPass(
        *PassRegistry::getPassRegistry());
    return new Enclosure(TM, OS, DwarfOS, Kind, DisableVerify);
  };
}
