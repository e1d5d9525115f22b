// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Does what the runtime's loader does: maps segments, applies dynamic
// relocations, and finds a kernel's metadata and descriptor.

#include "CodeObject.h"
#include "Failure.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace sim;

namespace {

constexpr uint64_t MostImageBytes = 512 << 20;

class Loader {
public:
  Loader(StringRef Path, StringRef Contents)
      : Path(Path), File(take(object::ELF64LEFile::create(Contents))) {}
  CodeObject load(StringRef KernelName, GlobalMemory &Memory);

private:
  using Section = object::ELF64LE::Shdr;

  [[noreturn]] void reject(const Twine &Why) const { fail(Path + ": " + Why); }
  template <typename T> T take(Expected<T> Value) const {
    if (!Value)
      reject(toString(Value.takeError()));
    return std::move(*Value);
  }

  void checkHeader();
  void mapSegments(GlobalMemory &Memory);
  uint8_t *at(uint64_t Offset, uint64_t Size);
  void readSymbols(const Section &Table);
  void relocate(const Section &Table);
  msgpack::MapDocNode findKernel(StringRef Name);
  msgpack::DocNode field(msgpack::DocNode Map, StringRef Key,
                         msgpack::Type Kind, bool Required = true);
  uint64_t number(msgpack::DocNode Map, StringRef Key, bool Required = true);
  void readMetadata(msgpack::MapDocNode Node);
  void readDescriptor(msgpack::MapDocNode Node);
  void countRegisters(msgpack::MapDocNode Node);

  StringRef Path;
  object::ELF64LEFile File;
  msgpack::Document Metadata;
  std::map<StringRef, uint64_t> Exports;
  CodeObject Result;
};

} // namespace

void Loader::checkHeader() {
  const auto &Header = File.getHeader();
  if (!Header.checkMagic() || Header.e_machine != ELF::EM_AMDGPU ||
      Header.e_ident[ELF::EI_OSABI] != ELF::ELFOSABI_AMDGPU_HSA)
    reject("not a code object for amdgcn-amd-amdhsa");
  if (Header.e_type != ELF::ET_DYN)
    reject("not linked; use ld.lld -shared");
  if (Header.e_ident[ELF::EI_ABIVERSION] != ELF::ELFABIVERSION_AMDGPU_HSA_V5)
    reject("not a code object of version 5");
  unsigned Xnack = Header.e_flags & ELF::EF_AMDGPU_FEATURE_XNACK_V4;
  Result.Replays = Xnack == ELF::EF_AMDGPU_FEATURE_XNACK_ANY_V4 ||
                   Xnack == ELF::EF_AMDGPU_FEATURE_XNACK_ON_V4;
  unsigned Machine = Header.e_flags & ELF::EF_AMDGPU_MACH;
  Result.Gpu =
      find_if(Chips, [&](const Chip &C) { return C.Machine == Machine; });
  if (Result.Gpu == std::end(Chips))
    reject("made for a GPU that is not simulated (machine " + hex(Machine) +
           ")");
}

void Loader::mapSegments(GlobalMemory &Memory) {
  uint64_t Alignment = 4096;
  for (const auto &Segment : take(File.program_headers()))
    Alignment = std::max<uint64_t>(Alignment, Segment.p_align);
  if (!isPowerOf2_64(Alignment) || Alignment > MostImageBytes)
    reject("a segment is aligned to " + hex(Alignment));
  Region &Image = Memory.add("the code object", {}, Alignment, false);
  Result.Image = &Image;
  for (const auto &Segment : take(File.program_headers())) {
    if (Segment.p_type != ELF::PT_LOAD)
      continue;
    uint64_t Begin = Segment.p_vaddr, End = Begin + Segment.p_memsz;
    if (End < Begin || End > MostImageBytes)
      reject("the segments take more than " + Twine(MostImageBytes >> 20) +
             " MiB");
    Image.Bytes.resize(std::max<uint64_t>(Image.size(), End));
    ArrayRef<uint8_t> Contents = take(File.getSegmentContents(Segment));
    copy(Contents, at(Begin, Contents.size()));
    if (Segment.p_flags & ELF::PF_X) {
      Result.CodeBegin = Image.Base + Begin;
      Result.CodeEnd = Image.Base + End;
    }
    if (Segment.p_flags & ELF::PF_W) {
      Image.WritableBegin = Image.WritableEnd ? Image.WritableBegin : Begin;
      Image.WritableEnd = End;
    }
  }
  Image.Poison.resize(Image.size());
}

uint8_t *Loader::at(uint64_t Offset, uint64_t Size) {
  if (Offset > Result.Image->size() || Size > Result.Image->size() - Offset)
    reject("address " + hex(Offset) + " is in no segment");
  return Result.Image->Bytes.data() + Offset;
}

void Loader::readSymbols(const Section &Table) {
  StringRef Names = take(File.getStringTableForSymtab(Table));
  for (const auto &Symbol : take(File.symbols(&Table))) {
    if (Symbol.isUndefined())
      continue;
    StringRef Name = take(Symbol.getName(Names));
    if (Symbol.getType() == ELF::STT_FUNC)
      Result.Functions[Result.Image->Base + Symbol.st_value] = Name;
    if (Table.sh_type == ELF::SHT_DYNSYM)
      Exports[Name] = Symbol.st_value;
  }
}

void Loader::relocate(const Section &Table) {
  const Section *Symbols = take(File.getSection(Table.sh_link));
  for (const auto &Entry : take(File.relas(Table))) {
    uint64_t Value = Result.Image->Base + Entry.r_addend;
    if (const auto *Symbol = take(File.getRelocationSymbol(Entry, Symbols))) {
      if (Symbol->isUndefined() && Symbol->getBinding() != ELF::STB_WEAK)
        reject("undefined symbol " +
               take(Symbol->getName(
                   take(File.getStringTableForSymtab(*Symbols)))));
      Value += Symbol->st_value;
      if (Symbol->isUndefined() || Symbol->isAbsolute())
        Value -= Result.Image->Base;
    }
    switch (unsigned Kind = Entry.getType(false)) {
    case ELF::R_AMDGPU_ABS64:
    case ELF::R_AMDGPU_RELATIVE64:
      support::endian::write64le(at(Entry.r_offset, 8), Value);
      break;
    case ELF::R_AMDGPU_ABS32_HI:
      Value >>= 32;
      [[fallthrough]];
    case ELF::R_AMDGPU_ABS32_LO:
    case ELF::R_AMDGPU_ABS32:
      support::endian::write32le(at(Entry.r_offset, 4), Value);
      break;
    default:
      reject(File.getRelocationTypeName(Kind) + " is not a dynamic relocation");
    }
  }
}

msgpack::DocNode Loader::field(msgpack::DocNode Map, StringRef Key,
                               msgpack::Type Kind, bool Required) {
  msgpack::DocNode Node = Metadata.getEmptyNode();
  if (Map.isMap() && Map.getMap().find(Key) != Map.getMap().end())
    Node = Map.getMap().find(Key)->second;
  if (Node.isEmpty() ? Required : Node.getKind() != Kind)
    reject("the metadata has no valid " + Key);
  return Node;
}

uint64_t Loader::number(msgpack::DocNode Map, StringRef Key, bool Required) {
  msgpack::DocNode Node = field(Map, Key, msgpack::Type::UInt, Required);
  return Node.isEmpty() ? 0 : Node.getUInt();
}

/// LLVM's document cannot compare some other kinds of key, and does not say so.
static bool hasOnlyStringKeys(StringRef Blob) {
  struct Container {
    uint64_t Left;
    bool IsMap;
  };
  SmallVector<Container> Open = {{1, false}};
  msgpack::Reader Reader(Blob);
  while (!Open.empty()) {
    if (!Open.back().Left) {
      Open.pop_back();
      continue;
    }
    bool IsKey = Open.back().Left-- % 2 == 0 && Open.back().IsMap;
    msgpack::Object Next;
    if (!expectedToOptional(Reader.read(Next)).value_or(false) ||
        (IsKey && Next.Kind != msgpack::Type::String))
      return false;
    if (bool IsMap = Next.Kind == msgpack::Type::Map;
        IsMap || Next.Kind == msgpack::Type::Array)
      Open.push_back({Next.Length << IsMap, IsMap});
  }
  return true;
}

msgpack::MapDocNode Loader::findKernel(StringRef Name) {
  std::string Known;
  for (const auto &Segment : take(File.program_headers())) {
    if (Segment.p_type != ELF::PT_NOTE)
      continue;
    Error Problem = Error::success();
    for (const auto &Note : File.notes(Segment, Problem)) {
      if (Note.getType() != ELF::NT_AMDGPU_METADATA ||
          Note.getName() != "AMDGPU")
        continue;
      Metadata.clear();
      if (StringRef Blob = Note.getDescAsStringRef(4);
          !hasOnlyStringKeys(Blob) || !Metadata.readFromBlob(Blob, false))
        reject("the metadata is not MessagePack");
      auto Kernels =
          field(Metadata.getRoot(), "amdhsa.kernels", msgpack::Type::Array);
      for (msgpack::DocNode Node : Kernels.getArray()) {
        StringRef Found =
            field(Node, ".name", msgpack::Type::String).getString();
        if (Found == Name)
          return Node.getMap();
        Known += " " + Found.str();
      }
    }
    if (Problem)
      reject(toString(std::move(Problem)));
  }
  reject("no kernel is named " + Name +
         (Known.empty() ? "" : "; it has" + Known));
}

void Loader::readMetadata(msgpack::MapDocNode Node) {
  Kernel &K = Result.Main;
  K.KernargBytes = number(Node, ".kernarg_segment_size");
  K.MaxGroupSize = number(Node, ".max_flat_workgroup_size");
  K.UniformGroups = number(Node, ".uniform_work_group_size", false);
  auto Sizes = field(Node, ".reqd_workgroup_size", msgpack::Type::Array, false);
  for (msgpack::DocNode Size : Sizes.getArray(/*Convert=*/true)) {
    if (Size.getKind() != msgpack::Type::UInt)
      reject("the metadata has no valid .reqd_workgroup_size");
    K.RequiredGroupSize.push_back(Size.getUInt());
  }
  auto Arguments = field(Node, ".args", msgpack::Type::Array, false);
  for (msgpack::DocNode Item : Arguments.getArray(/*Convert=*/true)) {
    Parameter P = {
        field(Item, ".value_kind", msgpack::Type::String).getString().str(),
        number(Item, ".offset"), number(Item, ".size"),
        number(Item, ".pointee_align", false)};
    if (SaturatingAdd<uint64_t>(P.Offset, P.Size) > K.KernargBytes)
      reject("an argument lies beyond .kernarg_segment_size");
    K.Parameters.push_back(P);
  }
}

void Loader::readDescriptor(msgpack::MapDocNode Node) {
  Kernel &K = Result.Main;
  StringRef Name = field(Node, ".symbol", msgpack::Type::String).getString();
  auto Symbol = Exports.find(Name);
  if (Symbol == Exports.end())
    reject("the descriptor " + Name + " is not exported");
  memcpy(&K.Descriptor, at(Symbol->second, sizeof K.Descriptor),
         sizeof K.Descriptor);
  K.DescriptorAddress = Result.Image->Base + Symbol->second;
  K.Entry = K.DescriptorAddress + K.Descriptor.kernel_code_entry_byte_offset;
  if (K.DescriptorAddress % 64 || K.Entry % 256)
    reject("a descriptor must be aligned to 64 bytes, and its kernel to 256");
  K.DynamicStack = K.Descriptor.kernel_code_properties &
                   KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK;

  auto Agree = [&](StringRef Key, uint64_t Value) {
    if (number(Node, Key) != Value)
      reject("the metadata and the descriptor disagree on " + Key);
  };
  Agree(".group_segment_fixed_size", K.Descriptor.group_segment_fixed_size);
  Agree(".private_segment_fixed_size", K.Descriptor.private_segment_fixed_size);
  K.WaveSize = Result.Gpu->Generation > 9 &&
                       K.Descriptor.kernel_code_properties &
                           KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32
                   ? 32
                   : 64;
  Agree(".wavefront_size", K.WaveSize);
  // A descriptor may leave this unsaid.
  if (K.Descriptor.kernarg_size)
    Agree(".kernarg_segment_size", K.Descriptor.kernarg_size);
  auto Dynamic =
      field(Node, ".uses_dynamic_stack", msgpack::Type::Boolean, false);
  if ((!Dynamic.isEmpty() && Dynamic.getBool()) != K.DynamicStack)
    reject("the metadata and the descriptor disagree on .uses_dynamic_stack");
}

/// The descriptor rounds its counts up, and the metadata does not. Both bind.
void Loader::countRegisters(msgpack::MapDocNode Node) {
  Kernel &K = Result.Main;
  uint32_t Resources = K.Descriptor.compute_pgm_rsrc1;
  uint64_t Sgprs =
      8 *
      (1 + (AMDHSA_BITS_GET(
               Resources, COMPUTE_PGM_RSRC1_GRANULATED_WAVEFRONT_SGPR_COUNT)));
  uint64_t Vgprs =
      (K.WaveSize == 32 ? 8 : Result.Gpu->VgprGranule) *
      (1 + (AMDHSA_BITS_GET(Resources,
                            COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT)));
  // From gfx10 on, every wave has all the scalar registers.
  if (Result.Gpu->Generation > 9)
    Sgprs = 128;
  K.Sgprs = std::min(Sgprs, number(Node, ".sgpr_count"));
  K.Vgprs = std::min(Vgprs, number(Node, ".vgpr_count"));
  K.Agprs = 0;
  if (Result.Gpu->HasAgprs) {
    unsigned First =
        4 * (1 + (AMDHSA_BITS_GET(K.Descriptor.compute_pgm_rsrc3,
                                  COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET)));
    K.Agprs = std::min(std::max(K.Vgprs, First) - First, 256u);
    K.Vgprs = std::min(K.Vgprs, First);
  }
}

CodeObject Loader::load(StringRef KernelName, GlobalMemory &Memory) {
  checkHeader();
  mapSegments(Memory);
  for (const Section &Table : take(File.sections())) {
    if (Table.sh_type == ELF::SHT_SYMTAB || Table.sh_type == ELF::SHT_DYNSYM)
      readSymbols(Table);
    if (Table.sh_type == ELF::SHT_RELA && Table.sh_flags & ELF::SHF_ALLOC)
      relocate(Table);
  }
  msgpack::MapDocNode Node = findKernel(KernelName);
  readMetadata(Node);
  readDescriptor(Node);
  countRegisters(Node);
  return std::move(Result);
}

CodeObject sim::loadCodeObject(MemoryBufferRef File, StringRef KernelName,
                               GlobalMemory &Memory) {
  return Loader(File.getBufferIdentifier(), File.getBuffer())
      .load(KernelName, Memory);
}

std::string CodeObject::describe(uint64_t Address) const {
  auto Next = Functions.upper_bound(Address);
  if (Next == Functions.begin())
    return hex(Address - Image->Base);
  --Next;
  return Next->second + "+" + hex(Address - Next->first);
}
