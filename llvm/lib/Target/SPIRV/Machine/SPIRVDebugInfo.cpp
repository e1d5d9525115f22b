// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One instruction for each node of LLVM's debug information.

#include "Machine/SPIRVDebugInfo.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace llvm::SPIRV;
using namespace llvm::dwarf;

static Operand number(uint64_t Value) { return Operand::number(Value); }

bool DebugInfo::describesVariables(const Function &F) const {
  const DISubprogram *Source = F.getSubprogram();
  return Source && !Decls.IsShader &&
         Source->getUnit()->getEmissionKind() == DICompileUnit::FullDebug;
}

Id DebugInfo::getName(StringRef Name) {
  return Out.intern(OpString, Id::None, Operand::string(Name));
}

Id DebugInfo::getSize(uint64_t Bits) {
  return Decls.getConstant(isUInt<32>(Bits) ? Decls.WordTy : Decls.AddressTy,
                           Bits);
}

Id DebugInfo::getPath(const DIFile *File) {
  Id &Found = Paths[File];
  if (Found != Id::None)
    return Found;
  SmallString<128> Path = File ? File->getFilename() : "";
  if (File && !File->getDirectory().empty())
    sys::fs::make_absolute(File->getDirectory(), Path);
  return Found = getName(Path);
}

Id DebugInfo::emit(EnumerantId Kind, ArrayRef<Operand> Inputs, Id Result,
                   ModuleStream::Section Where) {
  Operands All = {Out.intern(OpExtInstImport, Id::None,
                             Operand::string("OpenCL.DebugInfo.100")),
                  Kind};
  append_range(All, Inputs);
  return Out.define(Where, OpExtInst,
                    Decls.getType(Type::getVoidTy(Decls.M.getContext())), All,
                    Result);
}

Id DebugInfo::get(const MDNode *Node) {
  if (Id Found = Known.lookup(Node); Found != Id::None)
    return Found;
  Id New = describe(Node);
  // A structure may have come round to this node meanwhile.
  return Known.try_emplace(Node, New).first->second;
}

Id DebugInfo::getSource(const DIFile *File) {
  return get(File ? File : (*Decls.M.debug_compile_units_begin())->getFile());
}

/// Namespaces and classes are left out.
Id DebugInfo::getParent(const DIScope *Scope) {
  if (const auto *Local = dyn_cast_or_null<DILocalScope>(Scope))
    return get(Local->getNonLexicalBlockFileScope());
  return get(*Decls.M.debug_compile_units_begin());
}

/// What most declarations start with.
template <typename Node>
Operands DebugInfo::declare(const Node &Source, Id Type) {
  return {getName(Source.getName()), Type, getSource(Source.getFile()),
          number(Source.getLine()), number(0)};
}

Id DebugInfo::describeFunction(const DISubprogram &Source) {
  if (Definitions.empty())
    for (const Function &F : Decls.M)
      Definitions[F.getSubprogram()] = &F;
  const Function *F = Definitions.lookup(&Source);
  Operands Inputs = declare(Source, get(Source.getType()));
  Inputs.append(
      {getParent(nullptr), getName(Source.getLinkageName()), TraitDefinition,
       number(Source.getScopeLine()),
       F && !F->isDeclaration() ? Decls.getSignature(*F).Name : get(nullptr)});
  return emit(InfoDebugFunction, Inputs);
}

static EnumerantId getEncoding(unsigned Encoding) {
  constexpr std::pair<unsigned, EnumerantId> Table[] = {
      {DW_ATE_boolean, EncodingBoolean},
      {DW_ATE_float, EncodingFloat},
      {DW_ATE_signed, EncodingSigned},
      {DW_ATE_signed_char, EncodingSignedChar},
      {DW_ATE_unsigned_char, EncodingUnsignedChar}};
  for (auto [From, To] : Table)
    if (From == Encoding)
      return To;
  return EncodingUnsigned;
}

static const DIType *stripNames(const DIType *Ty) {
  while (isa_and_nonnull<DIDerivedType>(Ty) && !Ty->getSizeInBits())
    Ty = cast<DIDerivedType>(Ty)->getBaseType();
  return Ty;
}

// The validator wants a basic type under each pointer and qualifier, so a
// pointer to anything else is an address, and a qualifier is left out.
Id DebugInfo::describeDerived(const DIDerivedType &Ty) {
  const DIType *Base = stripNames(Ty.getBaseType());
  bool IsBasic = isa_and_nonnull<DIBasicType>(Base);
  if (Ty.getTag() == DW_TAG_typedef && IsBasic) {
    Operands Inputs = declare(Ty, get(Base));
    Inputs.push_back(getParent(nullptr));
    return emit(InfoDebugTypedef, Inputs);
  }
  if (!Ty.getSizeInBits())
    return get(Ty.getBaseType());
  EnumerantId Storage =
      getStorage(Ty.getDWARFAddressSpace().value_or(GenericSpace), false);
  if (!IsBasic || Storage == NoEnumerant || Storage == StorageGeneric)
    return emit(
        InfoDebugTypeBasic,
        {getName("pointer"), getSize(Ty.getSizeInBits()), EncodingAddress});
  return emit(InfoDebugTypePointer, {get(Base), Storage, TraitNone});
}

Id DebugInfo::describeArray(const DICompositeType &Ty) {
  Operands Inputs = {
      get(Ty.isVector() ? stripNames(Ty.getBaseType()) : Ty.getBaseType())};
  for (const DINode *Range : Ty.getElements()) {
    const auto *Count =
        dyn_cast_if_present<ConstantInt *>(cast<DISubrange>(Range)->getCount());
    uint64_t Length = Count ? std::max<int64_t>(Count->getSExtValue(), 1) : 1;
    // It knows no longer vectors.
    if (Ty.isVector() && Length <= 4)
      return emit(InfoDebugTypeVector, {Inputs[0], number(Length)});
    Inputs.push_back(getSize(Length));
  }
  return emit(InfoDebugTypeArray, Inputs);
}

Id DebugInfo::describeRecord(const DICompositeType &Ty) {
  Operands Inputs = declare(Ty, Id::None);
  Inputs[1] =
      Ty.getTag() == DW_TAG_union_type ? CompositeUnion : CompositeStructure;
  Inputs.append({getParent(nullptr), getName(""), getSize(Ty.getSizeInBits()),
                 Ty.isForwardDecl() ? TraitForward : TraitNone});
  SmallVector<std::pair<const DIDerivedType *, Id>, 8> Members;
  for (const DINode *Element : Ty.getElements())
    if (const auto *Member = dyn_cast<DIDerivedType>(Element);
        Member && !Member->isStaticMember() &&
        is_contained({DW_TAG_member, DW_TAG_inheritance}, Member->getTag()))
      Inputs.push_back(Members.emplace_back(Member, Out.createId()).second);
  Id Record = Known[&Ty] = emit(InfoDebugTypeComposite, Inputs);
  for (auto [Member, Name] : Members) {
    Inputs = declare(*Member, get(Member->getBaseType()));
    Inputs.append({Record, getSize(Member->getOffsetInBits()),
                   getSize(Member->getSizeInBits()), TraitNone});
    emit(InfoDebugTypeMember, Inputs, Name);
  }
  return Record;
}

Id DebugInfo::describe(const MDNode *Node) {
  if (!Node)
    return emit(InfoDebugInfoNone, {});
  if (const auto *File = dyn_cast<DIFile>(Node))
    return emit(InfoDebugSource, {getPath(File)});
  if (const auto *Unit = dyn_cast<DICompileUnit>(Node))
    return emit(InfoDebugCompilationUnit,
                {number(0x10000), number(Decls.M.getDwarfVersion()),
                 get(Unit->getFile()), SourceOpenCL_C});
  if (const auto *Source = dyn_cast<DISubprogram>(Node))
    return describeFunction(*Source);
  if (const auto *Block = dyn_cast<DILexicalBlock>(Node))
    return emit(InfoDebugLexicalBlock,
                {getSource(Block->getFile()), number(Block->getLine()),
                 number(Block->getColumn()), getParent(Block->getScope())});
  if (const auto *Call = dyn_cast<DILocation>(Node)) {
    Operands Inputs = {number(Call->getLine()), getParent(Call->getScope())};
    if (Call->getInlinedAt())
      Inputs.push_back(get(Call->getInlinedAt()));
    return emit(InfoDebugInlinedAt, Inputs);
  }
  if (const auto *Variable = dyn_cast<DILocalVariable>(Node)) {
    Operands Inputs = declare(*Variable, get(Variable->getType()));
    Inputs.append({getParent(Variable->getScope()), TraitNone});
    if (Variable->getArg())
      Inputs.push_back(number(Variable->getArg()));
    return emit(InfoDebugLocalVariable, Inputs);
  }
  if (isa<DIExpression>(Node))
    return emit(InfoDebugExpression, {});
  if (const auto *Shape = dyn_cast<DISubroutineType>(Node)) {
    // Nothing stands for no result, and for variable arguments.
    Operands Inputs = {TraitNone};
    DITypeRefArray Parts = Shape->getTypeArray();
    if (!Parts.size() || !Parts[0])
      Inputs.push_back(Decls.getType(Type::getVoidTy(Decls.M.getContext())));
    for (const DIType *Part : Parts)
      if (Part)
        Inputs.push_back(get(Part));
    return emit(InfoDebugTypeFunction, Inputs);
  }
  if (const auto *Derived = dyn_cast<DIDerivedType>(Node))
    return describeDerived(*Derived);
  const auto *Ty = cast<DIType>(Node);
  const auto *Basic = dyn_cast<DIBasicType>(Ty);
  if (Ty->getTag() == DW_TAG_array_type)
    return describeArray(cast<DICompositeType>(*Ty));
  if (isa<DICompositeType>(Ty) && Ty->getTag() != DW_TAG_enumeration_type)
    return describeRecord(cast<DICompositeType>(*Ty));
  return emit(InfoDebugTypeBasic,
              {getName(Ty->getName()), getSize(Ty->getSizeInBits()),
               Basic ? getEncoding(Basic->getEncoding()) : EncodingSigned});
}

void DebugInfo::enterScope(const DILocation &Loc) {
  Operands Inputs = {getParent(Loc.getScope())};
  if (Loc.getInlinedAt())
    Inputs.push_back(get(Loc.getInlinedAt()));
  emit(InfoDebugScope, Inputs, Id::None, Out.Body);
}

void DebugInfo::place(EnumerantId How, const DILocalVariable *Variable,
                      Id Where) {
  emit(How,
       {get(Variable), Where,
        get(DIExpression::get(Variable->getContext(), {}))},
       Id::None, Out.Body);
}

void DebugInfo::finish() {
  for (const GlobalVariable &Variable : Decls.M.globals()) {
    SmallVector<DIGlobalVariableExpression *, 1> Sources;
    Variable.getDebugInfo(Sources);
    if (Decls.IsShader || Sources.size() != 1 || !Decls.hasVariable(Variable))
      continue;
    const DIGlobalVariable &Source = *Sources[0]->getVariable();
    Operands Inputs = declare(Source, get(Source.getType()));
    Inputs.append({getParent(nullptr), getName(Variable.getName()),
                   Decls.getVariable(Variable).Value, TraitDefinition});
    emit(InfoDebugGlobalVariable, Inputs);
  }
}
