// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Does what the runtime's loader does: maps segments, applies dynamic
// relocations, and reads each kernel's metadata and descriptor.

#include "CodeObject.h"
#include "Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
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
  CodeObject load(GlobalMemory &Memory);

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
  void readNotes(const Section &Notes);
  void readKernels();
  void readShaders();
  msgpack::DocNode field(msgpack::DocNode Map, StringRef Key,
                         msgpack::Type Kind, bool Required = true);
  uint64_t number(msgpack::DocNode Map, StringRef Key, bool Required = true);
  void readMetadata(msgpack::MapDocNode Node, Kernel &K);
  void readDescriptor(msgpack::MapDocNode Node, Kernel &K);
  void countRegisters(msgpack::MapDocNode Node, Kernel &K);

  StringRef Path;
  object::ELF64LEFile File;
  msgpack::Document Metadata;
  bool IsForPal = false;
  CodeObject Result;
};

} // namespace

void Loader::checkHeader() {
  const auto &Header = File.getHeader();
  IsForPal = Header.e_ident[ELF::EI_OSABI] == ELF::ELFOSABI_AMDGPU_PAL;
  if (!Header.checkMagic() || Header.e_machine != ELF::EM_AMDGPU ||
      (!IsForPal && Header.e_ident[ELF::EI_OSABI] != ELF::ELFOSABI_AMDGPU_HSA))
    reject("not a code object for amdgcn-amd-amdhsa or -amdpal");
  if (Header.e_type != ELF::ET_DYN)
    reject("not linked; use ld.lld -shared");
  if (unsigned Version = Header.e_ident[ELF::EI_ABIVERSION];
      !IsForPal && (Version < ELF::ELFABIVERSION_AMDGPU_HSA_V4 ||
                    Version > ELF::ELFABIVERSION_AMDGPU_HSA_V6))
    reject("not a code object of version 4, 5 or 6");
  unsigned Xnack = Header.e_flags & ELF::EF_AMDGPU_FEATURE_XNACK_V4;
  Result.Replays = !IsForPal && (Xnack == ELF::EF_AMDGPU_FEATURE_XNACK_ANY_V4 ||
                                 Xnack == ELF::EF_AMDGPU_FEATURE_XNACK_ON_V4);
  unsigned Machine = Header.e_flags & ELF::EF_AMDGPU_MACH;
  Result.Gpu = findChip(Machine);
  if (!Result.Gpu)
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
      Result.Exports[Name.str()] = Symbol.st_value;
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
static bool hasOnlyPlainKeys(StringRef Blob) {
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
        (IsKey && Next.Kind != msgpack::Type::String &&
         Next.Kind != msgpack::Type::UInt))
      return false;
    if (bool IsMap = Next.Kind == msgpack::Type::Map;
        IsMap || Next.Kind == msgpack::Type::Array)
      Open.push_back({Next.Length << IsMap, IsMap});
  }
  return true;
}

void Loader::readNotes(const Section &Notes) {
  // The walk's own test of the bounds can overflow.
  if (take(File.getSectionContents(Notes)).empty())
    return;
  Error Problem = Error::success();
  for (const auto &Note : File.notes(Notes, Problem)) {
    if (Note.getType() != ELF::NT_AMDGPU_METADATA || Note.getName() != "AMDGPU")
      continue;
    Metadata.clear();
    if (StringRef Blob = Note.getDescAsStringRef(4);
        !hasOnlyPlainKeys(Blob) || !Metadata.readFromBlob(Blob, false))
      reject("the metadata is not MessagePack");
    IsForPal ? readShaders() : readKernels();
  }
  if (Problem)
    reject(toString(std::move(Problem)));
}

void Loader::readKernels() {
  auto Kernels =
      field(Metadata.getRoot(), "amdhsa.kernels", msgpack::Type::Array);
  for (msgpack::DocNode Node : Kernels.getArray()) {
    Kernel K = {};
    StringRef Name = field(Node, ".name", msgpack::Type::String).getString();
    readMetadata(Node.getMap(), K);
    // Upstream describes HIP's constructor, and calls it from another kernel.
    if (!K.Kind.empty() && !Result.Exports.count((Name + ".kd").str()))
      continue;
    readDescriptor(Node.getMap(), K);
    countRegisters(Node.getMap(), K);
    Result.Kernels.emplace(Name, K);
  }
  auto Formats =
      field(Metadata.getRoot(), "amdhsa.printf", msgpack::Type::Array, false);
  for (msgpack::DocNode Format : Formats.getArray(/*Convert=*/true))
    Result.Formats.push_back(Format.toString());
}

void Loader::readShaders() {
  // The register of each stage's resources, and the bit that says 32 lanes.
  static constexpr struct {
    StringLiteral Name;
    unsigned Resources, Narrow, Bit;
  } Stages[] = {{".ps", 0x2c0a, 0xa1b6, 15},
                {".vs", 0x2c4a, 0xa2d5, 23},
                {".gs", 0x2c8a, 0xa2d5, 22},
                {".hs", 0x2d0a, 0xa2d5, 21},
                {".cs", 0x2e12, 0x2e00, 15}};
  auto Pipelines =
      field(Metadata.getRoot(), "amdpal.pipelines", msgpack::Type::Array);
  for (msgpack::DocNode Pipeline : Pipelines.getArray()) {
    auto Read = [&](unsigned Number) -> uint32_t {
      msgpack::DocNode Node =
          field(Pipeline, ".registers", msgpack::Type::Map).getMap()[Number];
      return !Node.isEmpty() && Node.getKind() == msgpack::Type::UInt
                 ? Node.getUInt()
                 : 0;
    };
    for (const auto &[Name, Resources, Narrow, Bit] : Stages) {
      auto Node = field(field(Pipeline, ".hardware_stages", msgpack::Type::Map),
                        Name, msgpack::Type::Map, false);
      if (Node.isEmpty())
        continue;
      StringRef Entry =
          field(Node, ".entry_point", msgpack::Type::String).getString();
      if (!Result.Exports.count(Entry))
        reject("the shader " + Entry + " is not exported");
      Kernel &K = Result.Kernels[Entry.str()];
      K.Stage = Name.drop_front();
      K.Entry = Result.Image->Base + Result.Exports[Entry.str()];
      K.MaxGroupSize = K.WaveSize = Read(Narrow) >> Bit & 1 ? 32 : 64;
      K.Descriptor.compute_pgm_rsrc1 = Read(Resources);
      K.Descriptor.compute_pgm_rsrc2 =
          Read(Resources + 1) & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT;
      K.Descriptor.private_segment_fixed_size =
          number(Node, ".scratch_memory_size", false);
      countRegisters(Node.getMap(), K);
    }
  }
}

void Loader::readMetadata(msgpack::MapDocNode Node, Kernel &K) {
  if (auto Kind = field(Node, ".kind", msgpack::Type::String, false);
      !Kind.isEmpty())
    K.Kind = Kind.getString();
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

void Loader::readDescriptor(msgpack::MapDocNode Node, Kernel &K) {
  StringRef Name = field(Node, ".symbol", msgpack::Type::String).getString();
  auto Symbol = Result.Exports.find(Name);
  if (Symbol == Result.Exports.end())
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
void Loader::countRegisters(msgpack::MapDocNode Node, Kernel &K) {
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
  K.Agprs =
      Result.Gpu->Cdna == 1
          ? std::min<uint64_t>(K.Vgprs, number(Node, ".agpr_count", false))
          : 0;
  if (Result.Gpu->Cdna > 1 && !IsForPal) {
    unsigned First =
        4 * (1 + (AMDHSA_BITS_GET(K.Descriptor.compute_pgm_rsrc3,
                                  COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET)));
    K.Agprs = std::min(std::max(K.Vgprs, First) - First, 256u);
    K.Vgprs = std::min(K.Vgprs, First);
  }
}

CodeObject Loader::load(GlobalMemory &Memory) {
  Result.Path = Path;
  checkHeader();
  mapSegments(Memory);
  for (const Section &Table : take(File.sections())) {
    if (Table.sh_type == ELF::SHT_SYMTAB || Table.sh_type == ELF::SHT_DYNSYM)
      readSymbols(Table);
    if (Table.sh_type == ELF::SHT_RELA && Table.sh_flags & ELF::SHF_ALLOC)
      relocate(Table);
  }
  for (const Section &Table : take(File.sections()))
    if (Table.sh_type == ELF::SHT_NOTE)
      readNotes(Table);
  return std::move(Result);
}

CodeObject sim::loadCodeObject(MemoryBufferRef File, GlobalMemory &Memory) {
  return Loader(File.getBufferIdentifier(), File.getBuffer()).load(Memory);
}

const Kernel &CodeObject::findKernel(StringRef Name) const {
  if (auto Found = Kernels.find(Name); Found != Kernels.end())
    return Found->second;
  fail(Path + ": no kernel is named " + Name +
       (Kernels.empty() ? ""
                        : "; it has " + join(make_first_range(Kernels), " ")));
}

std::string CodeObject::describe(uint64_t Address) const {
  auto Next = Functions.upper_bound(Address);
  if (Next == Functions.begin())
    return hex(Address - Image->Base);
  --Next;
  return Next->second + "+" + hex(Address - Next->first);
}
