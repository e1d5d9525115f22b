// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Loads, stores and atomics: their addresses, their bounds and their data.

#include "Operation.h"
#include "Wave.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace sim;

namespace {

struct Location {
  /// Nowhere is past the end of a buffer.
  enum { Global, Lds, Private, Nowhere } Space;
  /// In private memory, the offset in one lane's own.
  uint64_t Address;

  Location operator+(int64_t Offset) const {
    return {Space,
            Space == Global ? Address + Offset : uint32_t(Address + Offset)};
  }
};

/// One instruction's view of memory.
class Access {
public:
  Access(Wave &W, const Instruction &I);
  Location locate(unsigned Lane, unsigned Which = 0) const;
  /// These move at most four bytes.
  Value load(Location At, unsigned Lane, unsigned Size);
  void store(Location At, unsigned Lane, unsigned Size, Value V);

private:
  uint64_t scalar(int Index) const;
  uint64_t privateOffset(uint64_t Address) const;
  uint64_t bufferBase();
  bool isPastEnd(Location At, unsigned Size) const {
    return At.Space == Location::Nowhere || (End && At.Address + Size > *End);
  }
  std::pair<Storage *, size_t> find(Location At, unsigned Lane, unsigned Size,
                                    bool Writes);
  [[noreturn]] void outOfBounds(unsigned Lane, const Twine &What) const {
    W.fault("out of bounds: lane " + Twine(Lane) + " reaches " + What);
  }

  Wave &W;
  const Instruction &I;
  const MemoryFields &F;
  /// The part of the address that all lanes share.
  uint64_t Base = 0;
  /// Of a raw buffer, past which loads give zero and stores are dropped.
  std::optional<uint64_t> End;
  /// Of a structured one, which ends with its last record.
  uint64_t Stride = 0, Records = 0;
};

} // namespace

uint64_t Access::scalar(int Index) const {
  return Index < 0 ? 0 : W.defined(W.read(I.Operands[Index]), "an address");
}

/// What an unswizzled address in the wave's scratch adds to each lane's offset.
uint64_t Access::privateOffset(uint64_t Address) const {
  int64_t Offset = Address - W.ScratchBase;
  if (Offset < 0 || uint64_t(Offset) > W.Run.ScratchBytes * W.Size)
    W.fault("out of bounds: the scratch base is at offset " + Twine(Offset) +
            " from the wave's own, which has " + Twine(W.Run.ScratchBytes) +
            " bytes for each lane");
  if (Offset % (4 * W.Size))
    W.fault("misaligned: the scratch offset " + Twine(Offset) +
            " is not a dword for each lane");
  return Offset / W.Size;
}

uint64_t Access::bufferBase() {
  unsigned Reg = I.Operands[F.Base].Reg;
  uint64_t Low = scalar(F.Base),
           High = W.defined(W.read(Operand::scalar(Reg + 2, 2)), "an address");
  constexpr uint64_t AddsLaneNumber = 1ull << 55, InWavesOf64 = 1ull << 53;
  if (!(Low >> 62) && !(High & AddsLaneNumber)) {
    Stride = Low >> 48;
    Records = Lo_32(High);
    End = Stride ? UINT64_MAX : Low + Records;
    return bitField(Low, 0, 48) + uint32_t(scalar(F.WaveOffset));
  }
  if ((Low ^ ScratchResource[0]) >> 48 ||
      (High | InWavesOf64) != (ScratchResource[1] | InWavesOf64))
    W.fault("the buffer resource is neither linear nor the private segment's");
  return privateOffset(bitField(Low, 0, 48) + uint32_t(scalar(F.WaveOffset)));
}

Access::Access(Wave &W, const Instruction &I) : W(W), I(I), F(I.Memory) {
  if (W.exec())
    Base = F.Segment == MemoryFields::Buffer ? bufferBase() : scalar(F.Base);
}

static Value readLane(Wave &W, unsigned Reg, unsigned Count, unsigned Lane) {
  Value Low = W.vector(Reg).get(Lane),
        High = Count > 1 ? W.vector(Reg + 1).get(Lane) : Value();
  return {Low.Bits | High.Bits << 32, Low.Poison | High.Poison << 32};
}

Location Access::locate(unsigned Lane, unsigned Which) const {
  uint64_t Address = Base;
  if (const Operand &Op = I.Operands[F.Address]; F.HasIndex) {
    uint64_t Both =
        W.defined(readLane(W, Op.Reg, Op.Count, Lane), "an address");
    if (Stride && Lo_32(Both) >= Records)
      return {Location::Nowhere, 0};
    Address += Lo_32(Both) * Stride + Hi_32(Both);
  } else if (Op.Count) {
    Address += W.defined(readLane(W, Op.Reg, Op.Count, Lane), "an address");
  }
  auto ThroughFlatScratch = [&] {
    const Chip &Gpu = *W.Run.Code.Gpu;
    bool IsRegister = Gpu.Generation == 9 && !Gpu.SetsUpScratch;
    uint64_t Start =
        W.defined(IsRegister ? W.read(Operand::scalar(FlatScratch, 2))
                             : W.FlatScratchStart,
                  "flat_scratch");
    if (F.Segment == MemoryFields::Scratch && Gpu.Generation < 12 &&
        int32_t(Address - Base) < 0)
      outOfBounds(Lane,
                  "a negative address in scratch, before the offset is added");
    return Location{Location::Private,
                    privateOffset(Start) + uint32_t(Address)};
  };
  Location At = {Location::Global, Address};
  // A flat access picks its aperture before it adds its offset.
  bool IsFlat = F.Segment == MemoryFields::Flat;
  if (F.Segment == MemoryFields::Buffer)
    At.Space = End ? Location::Global : Location::Private;
  else if (F.Segment == MemoryFields::Lds ||
           (IsFlat && Hi_32(Address) == Hi_32(SharedAperture)))
    At.Space = Location::Lds;
  else if (F.Segment == MemoryFields::Scratch ||
           (IsFlat && Hi_32(Address) == Hi_32(PrivateAperture)))
    At = ThroughFlatScratch();
  At = At + F.Offsets[Which];
  if (W.Run.Code.Gpu->IsNavi && At.Space == Location::Lds && F.Bytes > 4 &&
      At.Address % PowerOf2Ceil(F.Bytes))
    W.fault("erratum: on gfx10.1, an access to several words of LDS has to be "
            "aligned whole");
  return At;
}

std::pair<Storage *, size_t> Access::find(Location At, unsigned Lane,
                                          unsigned Size, bool Writes) {
  uint64_t Address = At.Address;
  if (At.Space == Location::Lds) {
    if (Address + Size > W.Group.Lds.size())
      outOfBounds(Lane, "offset " + Twine(Address) + " of " +
                            Twine(W.Group.Lds.size()) + " bytes of LDS");
    if (!(I.Traits & LoadsLds))
      W.Timing.checkLds(W, Address);
    return {&W.Group.Lds, Address};
  }
  if (At.Space == Location::Private) {
    if (Address + Size > W.Run.ScratchBytes)
      outOfBounds(Lane, "offset " + Twine(Address) + " of " +
                            Twine(W.Run.ScratchBytes) + " bytes of scratch");
    size_t Row = Address / 4 * 4 * W.Size;
    if (Row >= W.Scratch.size())
      W.Scratch.grow(Row + 4 * W.Size);
    return {&W.Scratch, Row + 4 * Lane + Address % 4};
  }
  Region *R = W.Run.Memory.near(Address);
  if (!R)
    outOfBounds(Lane, "address " + hex(Address) + ", which is in no buffer");
  uint64_t Offset = Address - R->Base;
  if (Offset >= R->size() || Size > R->size() - Offset)
    outOfBounds(Lane, "offset " + Twine(int64_t(Offset)) + " of " + R->Name +
                          ", which has " + Twine(R->size()) + " bytes");
  if (Writes && (Offset < R->WritableBegin || Offset + Size > R->WritableEnd))
    outOfBounds(Lane, "read-only offset " + Twine(Offset) + " of " + R->Name);
  return {R, Offset};
}

/// Only a lane's dword is contiguous in scratch.
static bool isWholeDword(Location At, unsigned Size) {
  return Size == 4 && (At.Space != Location::Private || At.Address % 4 == 0);
}

Value Access::load(Location At, unsigned Lane, unsigned Size) {
  if (isPastEnd(At, Size))
    return {};
  if (isWholeDword(At, Size)) {
    auto [S, Offset] = find(At, Lane, 4, false);
    return {support::endian::read32le(&S->Bytes[Offset]),
            support::endian::read32le(&S->Poison[Offset])};
  }
  Value V;
  for (unsigned Byte = 0; Byte != Size; ++Byte) {
    auto [S, Offset] = find(At + Byte, Lane, 1, false);
    V.Bits |= uint64_t(S->Bytes[Offset]) << 8 * Byte;
    V.Poison |= uint64_t(S->Poison[Offset]) << 8 * Byte;
  }
  return V;
}

void Access::store(Location At, unsigned Lane, unsigned Size, Value V) {
  if (isPastEnd(At, Size))
    return;
  if (Size == 4 && At.Space == Location::Global && At.Address % 4 == 0)
    W.Stored.insert(At.Address);
  if (isWholeDword(At, Size) && (!V.Poison || At.Space != Location::Global)) {
    auto [S, Offset] = find(At, Lane, 4, true);
    support::endian::write32le(&S->Bytes[Offset], V.Bits);
    support::endian::write32le(&S->Poison[Offset], V.Poison);
    return;
  }
  for (unsigned Byte = 0; Byte != Size; ++Byte) {
    auto [S, Offset] = find(At + Byte, Lane, 1, true);
    S->Bytes[Offset] = V.Bits >> 8 * Byte;
    S->Poison[Offset] = V.Poison >> 8 * Byte;
    if (S->Poison[Offset] && At.Space == Location::Global)
      W.Run.Memory.PoisonStores[At.Address + Byte] = &I;
  }
}

/// The register's new bits after a load of one or two bytes.
static uint64_t widen(const MemoryFields &F, uint64_t Loaded, uint64_t Old) {
  if (F.Signed)
    Loaded = SignExtend64(Loaded, 8 * F.Bytes);
  if (F.Half == MemoryFields::Whole)
    return Loaded;
  unsigned Shift = F.Half == MemoryFields::High ? 16 : 0;
  return (Old & ~(0xffffu << Shift)) | (Loaded & 0xffff) << Shift;
}

static void executeLoad(Wave &W, const Instruction &I) {
  const MemoryFields &F = I.Memory;
  Access A(W, I);
  forEachLane(W.exec(), [&](unsigned Lane) {
    // The result may overwrite the address.
    Location At[] = {A.locate(Lane),
                     F.TwoAddresses ? A.locate(Lane, 1) : Location()};
    VectorRegister *To = &W.vector(I.Operands[0].Reg);
    if (F.Bytes < 4) {
      Value V = A.load(At[0], Lane, F.Bytes), Old = To->get(Lane);
      To->set(Lane,
              {widen(F, V.Bits, Old.Bits), widen(F, V.Poison, Old.Poison)});
      return;
    }
    for (unsigned Which = 0; Which <= F.TwoAddresses; ++Which)
      for (unsigned Done = 0; Done != F.Bytes; Done += 4)
        To++->set(Lane, A.load(At[Which] + Done, Lane, 4));
  });
}

/// Each lane has a word, from m0 plus the instruction's offset on.
static void executeLoadToLds(Wave &W, const Instruction &I) {
  Access A(W, I);
  uint32_t Start = (W.defined(W.read(Operand::scalar(M0, 1)), "m0") & 0xffff) +
                   I.Memory.Offsets[0];
  forEachLane(W.exec(), [&](unsigned Lane) {
    Location To = {Location::Lds, Start + 4 * Lane};
    A.store(To, Lane, 4, A.load(A.locate(Lane), Lane, I.Memory.Bytes));
    W.Timing.noteLds(I, To.Address);
  });
}

static void executeStore(Wave &W, const Instruction &I) {
  const MemoryFields &F = I.Memory;
  Access A(W, I);
  unsigned Shift = F.Half == MemoryFields::High ? 16 : 0;
  forEachLane(W.exec(), [&](unsigned Lane) {
    for (unsigned Which = 0; Which <= F.TwoAddresses; ++Which) {
      Location At = A.locate(Lane, Which);
      const VectorRegister *From =
          &W.vector(I.Operands[Which ? F.Data2 : F.Data].Reg);
      for (unsigned Done = 0; Done < F.Bytes; Done += 4) {
        Value V = From++->get(Lane);
        A.store(At + Done, Lane, std::min<unsigned>(F.Bytes, 4),
                {V.Bits >> Shift, V.Poison >> Shift});
      }
    }
  });
}

static Value combine(const Operation &Op, ArrayRef<Value> Sources) {
  // The twin is lane 1.
  Lanes L;
  L.Begin = L.FlagsIn = L.Clamp = L.Ieee = 0;
  L.End = 2;
  for (unsigned N = 0; N != Sources.size(); ++N)
    for (bool Twin : {false, true})
      L.Sources[N][Twin] = Sources[N].in(Twin);
  Op.Run(L);
  return {L.Results[0], L.Results[0] ^ L.Results[1]};
}

static void executeAtomic(Wave &W, const Instruction &I) {
  const MemoryFields &F = I.Memory;
  Access A(W, I);
  unsigned Count = F.Bytes / 4, First = I.Operands[F.Data].Reg;
  unsigned Second = F.Data2 >= 0 ? I.Operands[F.Data2].Reg
                                 : First + I.Operands[F.Data].Count - Count;
  forEachLane(W.exec(), [&](unsigned Lane) {
    Location At = A.locate(Lane);
    if (At.Address % F.Bytes)
      W.fault("misaligned: lane " + Twine(Lane) + " has an atomic at " +
              hex(At.Address));
    if (At.Space == Location::Private &&
        (Count > 1 || I.Op->Result.Kind == Type::Float))
      W.fault("lane " + Twine(Lane) + " has a " +
              (Count > 1 ? "64-bit" : "float") +
              " atomic in scratch, which does not support them");
    Value Low = A.load(At, Lane, 4),
          High = Count > 1 ? A.load(At + 4, Lane, 4) : Value();
    Value Old = {Low.Bits | High.Bits << 32, Low.Poison | High.Poison << 32};
    Value New = combine(*I.Op, {Old, readLane(W, First, Count, Lane),
                                readLane(W, Second, Count, Lane)});
    for (unsigned Part = 0; Part != Count; ++Part) {
      A.store(At + 4 * Part, Lane, 4,
              {Lo_32(New.Bits >> 32 * Part), Lo_32(New.Poison >> 32 * Part)});
      if (I.NumResults)
        W.vector(I.Operands[0].Reg + Part).set(Lane, Part ? High : Low);
    }
  });
}

static void executeScalarLoad(Wave &W, const Instruction &I) {
  const Operand &To = I.Operands[0];
  uint64_t Base = W.defined(W.read(I.Operands[1]), "an address"),
           Index = W.defined(W.read(I.Operands[2]), "an address");
  // A buffer gives zeros past its end.
  uint64_t End = UINT64_MAX;
  if (I.Operands[1].Count == 4) {
    uint64_t Records = W.defined(
        W.read(Operand::scalar(I.Operands[1].Reg + 2, 1)), "an address");
    End = bitField(Base, 0, 48) +
          Records * std::max<uint64_t>(bitField(Base, 48, 14), 1);
    Base = bitField(Base, 0, 48);
  }
  uint64_t Address = Base + Index + I.Memory.Offsets[0];
  unsigned Narrow = I.Memory.Bytes;
  // From gfx11 on, each part loses its low bits before they are added.
  bool RoundsParts = W.Run.Code.Gpu->Generation >= 11;
  for (uint64_t Part :
       {Address, RoundsParts ? Base : 0, RoundsParts ? Index : 0})
    if (Part % (Narrow ? Narrow : 4))
      W.fault("misaligned: a scalar load ignores the low bits of " + hex(Part));
  Region *R = W.Run.Memory.near(Address);
  if (!R)
    W.fault("out of bounds: address " + hex(Address) + " is in no buffer");
  // An aligned load cannot cross a page, so compilers widen loads to one.
  uint64_t Offset = Address - R->Base, Size = Narrow ? Narrow : 4 * To.Count;
  if (End == UINT64_MAX &&
      (Offset >= R->size() ||
       (Size > R->size() - Offset && Address % PowerOf2Ceil(Size))))
    W.fault("out of bounds: " + Twine(Size) + " bytes at offset " +
            Twine(int64_t(Offset)) + " of " + R->Name + ", which has " +
            Twine(R->size()) + " bytes");
  for (unsigned Part = 0; Part != To.Count; ++Part) {
    if (W.Stored.contains(R->Base + Offset))
      W.fault(
          "stale: the scalar cache may not see the wave's store to offset " +
          Twine(Offset) + " of " + R->Name);
    Value V;
    for (unsigned Shift = 0; Shift != 8 * std::min<uint64_t>(Size, 4);
         Shift += 8, ++Offset) {
      bool Inside = Offset < R->size();
      V.Bits |= uint64_t(Inside ? R->Bytes[Offset] : garbage(Offset) >> 24)
                << Shift;
      V.Poison |= uint64_t(Inside ? R->Poison[Offset] : 0xff) << Shift;
    }
    if (Narrow)
      V = {widen(I.Memory, V.Bits, 0), widen(I.Memory, V.Poison, 0)};
    W.write(Operand::scalar(To.Reg + Part, 1),
            R->Base + Offset > End ? Value() : V);
  }
}

/// Takes the end of a mnemonic, such as sbyte_d16_hi or b64.
static bool bindWidth(StringRef Name, MemoryFields &F) {
  F.Half = Name.consume_back("_d16_hi") || Name.consume_front("d16_hi_")
               ? MemoryFields::High
           : Name.consume_back("_d16") || Name.consume_front("d16_")
               ? MemoryFields::Low
               : MemoryFields::Whole;
  F.Signed = is_contained({"sbyte", "sshort", "i8", "i16"}, Name);
  F.Bytes = StringSwitch<unsigned>(Name)
                .Cases("byte", "ubyte", "sbyte", "b8", "u8", "i8", 1)
                .Cases("short", "ushort", "sshort", "b16", "u16", "i16", 2)
                .Cases("dword", "b32", 4)
                .Cases("dwordx2", "b64", 8)
                .Cases("dwordx3", "b96", 12)
                .Cases("dwordx4", "b128", 16)
                .Default(0);
  return F.Bytes;
}

/// Takes the operation's name as LDS instructions spell it.
static bool bindAtomic(const Twine &Name, Instruction &I) {
  I.Op = findOperation(("atomic_" + Name).str());
  I.Execute = executeAtomic;
  I.Memory.Bytes = I.Op ? I.Op->Result.Bits / 8 : 0;
  return I.Op;
}

static bool bindLds(const Syntax &S, StringRef Name, Instruction &I) {
  MemoryFields &F = I.Memory;
  I.Kind = Unit::Lds;
  F.Segment = MemoryFields::Lds;
  F.Offsets[0] = S.number("offset");
  bool Reads = Name.consume_front("read");
  I.NumResults = Reads || Name.contains("_rtn_");
  F.Address = I.NumResults;
  F.Data = F.Address + 1;
  F.Data2 = F.Data + 1 < I.NumOperands ? F.Data + 1 : -1;
  if (!Reads && !Name.consume_front("write"))
    return bindAtomic(Name.split("_rtn").first + Name.split("_rtn").second, I);
  I.Execute = Reads ? executeLoad : executeStore;
  F.TwoAddresses = Name.consume_front("2");
  unsigned Stride = Name.consume_front("st64") ? 64 : 1;
  if (!bindWidth(Name.drop_front(), F))
    return false;
  if (F.TwoAddresses) {
    F.Offsets[0] = S.number("offset0") * Stride * F.Bytes;
    F.Offsets[1] = S.number("offset1") * Stride * F.Bytes;
  }
  return true;
}

static bool bindVectorAtomic(StringRef Name, Instruction &I) {
  StringRef Width = Name.consume_back("_x2") ? "64" : "32";
  StringRef Typed = StringSwitch<StringRef>(Name)
                        .Case("swap", "wrxchg_b")
                        .Case("cmpswap", "cmpswap_b")
                        .Case("add", "add_u")
                        .Case("sub", "sub_u")
                        .Case("smin", "min_i")
                        .Case("umin", "min_u")
                        .Case("smax", "max_i")
                        .Case("umax", "max_u")
                        .Case("and", "and_b")
                        .Case("or", "or_b")
                        .Case("xor", "xor_b")
                        .Case("inc", "inc_u")
                        .Case("dec", "dec_u")
                        .Default("");
  return Typed.empty() ? bindAtomic(Name, I) : bindAtomic(Typed + Width, I);
}

static bool bindVectorMemory(const Syntax &S, StringRef Name, Instruction &I) {
  MemoryFields &F = I.Memory;
  I.Kind = F.Segment == MemoryFields::Flat ? Unit::Flat : Unit::VectorMemory;
  F.Offsets[0] = S.number("offset");
  F.IsVolatile = S.Generation == 11 && S.find("dlc") && !S.find("slc");
  bool Loads = Name.consume_front("load_"),
       IsAtomic = Name.consume_front("atomic_");
  I.NumResults =
      Loads || (IsAtomic && (S.find("glc") || S.find("sc0") ||
                             S.find("th").value_or("").contains("RETURN")));
  if (Loads && (Name.consume_front("lds_") || S.find("lds"))) {
    I.NumResults = 0;
    I.Traits |= LoadsLds | UsesM0;
  }
  if (F.Segment == MemoryFields::Buffer) {
    F.Data = Loads ? -1 : 0;
    F.Address = I.Traits & LoadsLds ? 0 : 1;
    F.Base = F.Address + 1;
    F.WaveOffset = F.Address + 2;
    F.HasIndex = S.find("idxen").has_value();
    if (I.NumOperands != F.Address + 3 || S.find("tfe"))
      return false;
  } else {
    F.Address = I.NumResults;
    F.Data = Loads ? -1 : F.Address + 1;
    F.Base = F.Segment == MemoryFields::Flat ? -1 : I.NumOperands - 1;
  }
  // A buffer store whose offset is in an SGPR reads its data in time.
  if (!Loads && I.Operands[F.Data].Count > 2 &&
      (F.WaveOffset < 0 || !I.Operands[F.WaveOffset].Count))
    F.WideData = F.Data;
  if (IsAtomic)
    return bindVectorAtomic(Name, I);
  I.Execute = I.Traits & LoadsLds ? executeLoadToLds
              : Loads             ? executeLoad
                                  : executeStore;
  return (Loads || Name.consume_front("store_")) && bindWidth(Name, F);
}

bool sim::bindMemoryAccess(const Syntax &S, Instruction &I) {
  if (StringRef Width = S.Name;
      Width.consume_front("s_load_") || Width.consume_front("s_buffer_load_")) {
    if (!Width.starts_with("dword") && !Width.starts_with("b") &&
        !bindWidth(Width, I.Memory))
      return false;
    I.Kind = Unit::ScalarMemory;
    I.NumResults = 1;
    I.Execute = executeScalarLoad;
    I.Memory.Offsets[0] = S.number("offset");
    return true;
  }
  auto [Prefix, Name] = S.Name.split('_');
  if (Prefix == "ds")
    return !S.find("gds") && !Name.ends_with("_load") && bindLds(S, Name, I);
  static constexpr std::pair<StringLiteral, decltype(MemoryFields::Segment)>
      Segments[] = {{"flat", MemoryFields::Flat},
                    {"global", MemoryFields::Global},
                    {"scratch", MemoryFields::Scratch},
                    {"buffer", MemoryFields::Buffer}};
  for (auto [Spelling, Segment] : Segments)
    if (Prefix == Spelling) {
      I.Memory.Segment = Segment;
      return bindVectorMemory(S, Name, I);
    }
  return false;
}
