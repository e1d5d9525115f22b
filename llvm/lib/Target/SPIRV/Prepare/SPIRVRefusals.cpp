// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Names the constructs that SPIR-V cannot express, for the shared walk.

#include "Prepare/SPIRVPrepare.h"
#include "Prepare/Shader/SPIRVShader.h"
#include "SPIRVISelLowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::SPIRV;

void SPIRV::refuse(Instruction &I, const Twine &What) {
  isel::refuse(*I.getFunction(), What + " is not supported",
               DebugLoc(I.getDebugLoc()));
}

void SPIRV::abandon(Module &M) {
  for (Function &F : M) {
    F.deleteBody();
    F.setComdat(nullptr);
  }
}

static std::string checkSpace(unsigned Space, bool IsShader) {
  bool Exists = IsShader ? getStorage(Space, false) != NoEnumerant
                         : Space <= GenericSpace;
  return Exists ? "" : "address space " + utostr(Space);
}

static std::string checkType(Type *Ty, bool IsShader) {
  if (Ty->isIntegerTy() || Ty->isFloatTy() || Ty->isVoidTy())
    return {};
  if (Ty->isPointerTy())
    return checkSpace(Ty->getPointerAddressSpace(), IsShader);
  if (Ty->isFloatingPointTy() && !isValueType(Ty, IsShader))
    return formatv("the type {0}", *Ty);
  for (Type *Part : Ty->subtypes())
    if (std::string What = checkType(Part, IsShader); !What.empty())
      return What;
  return {};
}

static std::string checkConstant(const Constant *C, bool IsShader) {
  if (isa<Function, GlobalIFunc, DSOLocalEquivalent, NoCFIValue>(C))
    return "taking the address of a function";
  if (isa<BlockAddress>(C))
    return "taking the address of a label";
  if (const auto *Variable = dyn_cast<GlobalVariable>(C)) {
    if (Variable->isThreadLocal())
      return "thread-local storage";
  } else {
    for (const Value *Op : C->operand_values())
      if (std::string What = checkConstant(cast<Constant>(Op), IsShader);
          !What.empty())
        return What;
  }
  return checkType(C->getType(), IsShader);
}

static bool isStorable(Type *Ty, bool IsShader) {
  if (Ty->isAggregateType())
    return all_of(Ty->subtypes(),
                  [&](Type *Sub) { return isStorable(Sub, IsShader); });
  return Ty->isVoidTy() || Ty->isPointerTy() || Ty->isTargetExtTy() ||
         isValueType(Ty, IsShader);
}

/// Only a signature that this module defines can be changed to suit SPIR-V.
static bool keepsSignature(const Function &F, bool IsShader) {
  return !F.getReturnType()->isAggregateType() &&
         all_of(F.getFunctionType()->subtypes(),
                [&](Type *Ty) { return isStorable(Ty, IsShader); });
}

static std::string checkCall(const CallInst &Call, bool IsShader) {
  if (Call.isInlineAsm())
    return "inline assembly";
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return isa<Function>(Call.getCalledOperand())
               ? "calling a function through another type"
               : "an indirect call";
  if (Callee->isIntrinsic()) {
    using namespace Intrinsic;
    bool IsMissing =
        is_contained({vastart, clear_cache, stackprotector, eh_typeid_for,
                      readcyclecounter, readsteadycounter},
                     Callee->getIntrinsicID());
    return IsMissing ? ("the intrinsic " + Callee->getName()).str() : "";
  }
  if (Callee->isVarArg() &&
      !(Callee->getName() == "printf" && Call.arg_size() &&
        Call.getArgOperand(0)->getType() ==
            PointerType::get(Call.getContext(), ConstantSpace)))
    return "a call with variable arguments";
  if (Callee->isDeclaration() && !keepsSignature(*Callee, IsShader))
    return ("importing '" + Callee->getName() +
            "', whose signature SPIR-V lacks,")
        .str();
  return {};
}

static std::string checkAtomic(const Instruction &I) {
  Type *Ty = isa<LoadInst>(I) ? I.getType()
                              : I.getOperand(!isa<StoreInst>(I))->getType();
  Align Alignment = isa<AtomicRMWInst>(I) ? cast<AtomicRMWInst>(I).getAlign()
                    : isa<AtomicCmpXchgInst>(I)
                        ? cast<AtomicCmpXchgInst>(I).getAlign()
                        : getLoadStoreAlignment(const_cast<Instruction *>(&I));
  uint64_t Size = I.getDataLayout().getTypeStoreSize(Ty);
  return Size > 8 || Alignment.value() < Size
             ? "an atomic access that is misaligned or wider than 64 bits"
             : "";
}

std::string SPIRVTargetLowering::findUnsupported(const Instruction &I) const {
  std::string What;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Call)
    What = checkCall(*Call, IsShader);
  else if (isa<CallBrInst>(I))
    What = "inline assembly";
  else if (isa<InvokeInst, IndirectBrInst, VAArgInst, ResumeInst>(I))
    What = std::string("the instruction ") + I.getOpcodeName();
  else if (I.isAtomic() && !isa<FenceInst>(I))
    What = checkAtomic(I);
  for (const Value *Op : Call ? Call->args() : I.operands())
    if (const auto *C = dyn_cast<Constant>(Op);
        C && !isa<ConstantInt>(C) && What.empty())
      What = checkConstant(C, IsShader);
  return What.empty() ? checkType(I.getType(), IsShader) : What;
}

std::string SPIRVTargetLowering::findUnsupported(const Function &F) const {
  if (F.isVarArg())
    return "a function with variable arguments";
  if (!isEntryPoint(F))
    return checkType(F.getFunctionType(), IsShader);
  bool IsKernel = !F.hasFnAttribute("hlsl.shader");
  if (!IsShader && !IsKernel)
    return "a shader for OpenCL";
  if (!F.getReturnType()->isVoidTy())
    return "an entry point with a result";
  if (IsKernel) {
    const Triple &TT = getTargetMachine().getTargetTriple();
    if (F.hasMetadata("intel_reqd_sub_group_size") &&
        (IsShader || getMinorVersion(TT) == 0))
      return IsShader ? "a required sub-group size in a shader"
                      : "a required sub-group size in SPIR-V 1.0";
    if (IsShader && getMinorVersion(TT) < 5)
      return "an OpenCL kernel before Vulkan 1.2 and SPIR-V 1.5";
    if (IsShader && !getThreadCounts(F) && !TT.getOSVersion().empty() &&
        TT.getOSVersion() < VersionTuple(1, 3))
      return "a kernel without reqd_work_group_size before Vulkan 1.3";
    if (!keepsSignature(F, false))
      return "a kernel parameter of a type that SPIR-V lacks";
    return checkType(F.getFunctionType(), false);
  }
  if (F.getFnAttribute("hlsl.shader").getValueAsString() != "compute")
    return "a shader stage other than compute";
  if (!F.arg_empty())
    return "a shader's entry point with parameters";
  return getThreadCounts(F) ? "" : "a shader without a valid numthreads";
}

// The lowering of a shader refuses those that it does not know.
bool SPIRVTargetLowering::supportsIntrinsic(const Function &Callee) const {
  return IsShader && !getShaderIntrinsicName(Callee).empty();
}

bool SPIRVTargetLowering::supportsTargetType(Type *Ty) const {
  return IsShader || isHandleType(Ty);
}

static std::string checkGlobal(const GlobalValue &Global, bool IsShader) {
  if (isa<GlobalAlias, GlobalIFunc>(Global))
    return Global.hasLocalLinkage() || IsShader ? ""
                                                : "exporting a second name";
  const auto &Variable = cast<GlobalVariable>(Global);
  if (is_contained({"llvm.global_ctors", "llvm.global_dtors"},
                   Variable.getName()))
    // A shader's entry point calls its constructors itself.
    return (IsShader && none_of(*Global.getParent(), isKernel)) ||
                   Variable.getInitializer()->isNullValue()
               ? ""
               : "running code at start-up or at exit";
  // The others are reported where they are used.
  if (!Variable.use_empty() || Variable.isDiscardableIfUnused() ||
      Variable.isDeclaration())
    return {};
  return checkConstant(&Variable, IsShader);
}

void SPIRV::checkGlobals(Module &M) {
  bool IsShader = Triple(M.getTargetTriple()).isSPIRVLogical();
  if (!StringRef(M.getModuleInlineAsm()).trim().empty())
    isel::diagnose(M, "file-scope assembly is not supported");
  M.setModuleInlineAsm("");
  for (const GlobalValue &Global : M.global_values())
    if (!isa<Function>(Global))
      if (std::string What = checkGlobal(Global, IsShader); !What.empty())
        isel::diagnose(M, "in '" + Global.getName() + "': " + What +
                              " is not supported");
}
