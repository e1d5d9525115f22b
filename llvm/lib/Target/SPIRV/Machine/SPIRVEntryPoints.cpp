// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Entry points, with their interfaces and execution modes.

#include "Machine/SPIRVDeclarations.h"

using namespace llvm;
using namespace llvm::SPIRV;

/// The low half says which scalar type, and the high half how many.
static uint32_t encodeTypeHint(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  unsigned Scalar = Log2_32(Ty->getScalarSizeInBits() / 8);
  return (Vector ? Vector->getNumElements() : 0) << 16 |
         (Ty->isFPOrFPVectorTy() ? Scalar + 3 : Scalar);
}

void Declarations::writeKernelModes(const Function &F, Id Name) {
  constexpr std::pair<StringLiteral, EnumerantId> Sizes[] = {
      {"reqd_work_group_size", ModeLocalSize},
      {"work_group_size_hint", ModeLocalSizeHint},
      {"intel_reqd_sub_group_size", ModeSubgroupSize}};
  for (auto [Key, Mode] : Sizes) {
    const MDNode *Node = F.getMetadata(Key);
    if (!Node)
      continue;
    Operands Inputs = {Name, Mode};
    for (const MDOperand &Size : Node->operands())
      Inputs.push_back(
          Operand::number(mdconst::extract<ConstantInt>(Size)->getZExtValue()));
    Inputs.resize(Mode == ModeSubgroupSize ? 3 : 5, Operand::number(1));
    Out.emit(Out.Modes, OpExecutionMode, Inputs);
  }
  if (const MDNode *Hint = F.getMetadata("vec_type_hint"))
    Out.emit(
        Out.Modes, OpExecutionMode,
        {Name, ModeVecTypeHint,
         Operand::number(encodeTypeHint(
             mdconst::extract<Constant>(Hint->getOperand(0))->getType()))});
  // Within a statement, what may be fused has become llvm.fmuladd.
  if (MustNotContract || !MayContract)
    Out.emit(Out.Modes, OpExecutionMode, {Name, ModeContractionOff});
  writeArgumentTypes(F);
}

/// Runtimes answer clGetKernelArgInfo from strings of this form.
void Declarations::writeArgumentTypes(const Function &F) {
  if (!F.hasMetadata("kernel_arg_name"))
    return;
  for (StringRef Key : {"kernel_arg_type", "kernel_arg_type_qual"}) {
    const MDNode *List = F.getMetadata(Key);
    SmallString<128> Text = {Key, ".", F.getName(), "."};
    for (const MDOperand &Entry :
         List ? List->operands() : ArrayRef<MDOperand>())
      if (const auto *Name = dyn_cast_or_null<MDString>(Entry))
        Text.append({Name->getString(), ","});
    if (List)
      Out.intern(OpString, Id::None, Operand::string(Text));
  }
}

void Declarations::writeShaderModes(const Function &F, Id Name) {
  std::optional<std::array<unsigned, 3>> Counts = getThreadCounts(F);
  Operands Inputs = {Name, Counts ? ModeLocalSize : ModeLocalSizeId};
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    Inputs.push_back(Counts ? Operand::number((*Counts)[Axis])
                            : getSpecialized(FirstGroupSize + Axis, WordTy, 1));
  Out.emit(Out.Modes, Counts ? OpExecutionMode : OpExecutionModeId, Inputs);
  if (!isKernel(F))
    return;
  // OpenCL promises more of its floats than Vulkan does unasked.
  LLVMContext &Context = M.getContext();
  for (Type *Ty : {Type::getHalfTy(Context), Type::getFloatTy(Context),
                   Type::getDoubleTy(Context)})
    for (EnumerantId Mode : {ModeRoundingModeRTE, ModeSignedZeroInfNanPreserve})
      if (Types.contains(Ty) &&
          !F.getFnAttribute("unsafe-fp-math").getValueAsBool())
        Out.emit(Out.Modes, OpExecutionMode,
                 {Name, Mode, Operand::number(Ty->getScalarSizeInBits())});
}

void Declarations::writeEntryPoint(const Function &F) {
  Id Name = getSignature(F).Name;
  Operands Inputs = {
      IsShader ? ExecutionModelGLCompute : ExecutionModelKernel, Name,
      Operand::string(GlobalValue::dropLLVMManglingEscape(F.getName()))};
  // The interface is every variable in the call tree; before 1.4, only inputs.
  References Reached;
  Reached.insert(&F);
  for (size_t I = 0; I != Reached.size(); ++I) {
    if (const auto *Variable = dyn_cast<GlobalVariable>(Reached[I])) {
      Pointer Address = getVariable(*Variable);
      if (Out.getMinorVersion() >= 4 || Address.Storage == StorageInput)
        Inputs.push_back(Address.Value);
    }
    if (auto Found = Uses.find(Reached[I]); Found != Uses.end())
      Reached.insert(Found->second.begin(), Found->second.end());
  }
  Out.emit(Out.EntryPoints, OpEntryPoint, Inputs);
  IsShader ? writeShaderModes(F, Name) : writeKernelModes(F, Name);
}
