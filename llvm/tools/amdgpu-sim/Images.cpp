// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Loads, stores, samples and gathers of images.

#include "Images.h"
#include "Failure.h"
#include "Operation.h"
#include "Wave.h"
#include "llvm/Support/Endian.h"
#include <cmath>

using namespace llvm;
using namespace sim;

namespace {
constexpr unsigned TexelBytes = 16, LongestSide = 1 << 14;

struct Image {
  Image(Wave &W, const Operand &Descriptor);
  /// Null outside the image.
  uint8_t *find(int64_t X, int64_t Y, unsigned Channel, bool Poison) const;
  Value read(int64_t X, int64_t Y, unsigned Channel) const;

  Region *Texels;
  int64_t Sides[2];
};

/// An instruction's Immediate has its channels, and above them these. Its
/// address starts with an offset, a bias, a reference and gradients, those that
/// it has, and then come the coordinates.
enum Form : uint16_t {
  HasOffset = 16,
  HasBias = 32,
  HasReference = 64,
  HasGradients = 128,
  Gathers = 256,
  NeedsQuads = 512,
  ReportsFaults = 1024
};

/// The two texels that each coordinate lies between, and the second's share.
struct Footprint {
  int64_t Near[2][2];
  float Share[2];
};

enum Clamping : uint8_t { ToEdge = 2, ToBorder = 6 };
} // namespace

/// Words 1 to 3 for four channels of floats, in their own order, in two
/// dimensions.
static std::array<uint32_t, 3> describe(uint32_t Width, uint32_t Height,
                                        unsigned Generation) {
  constexpr uint32_t TypeWord = 9U << 28 | 07654;
  if (Generation == 9)
    return {14 << 20 | 7 << 26, (Width - 1) | (Height - 1) << 14, TypeWord};
  uint32_t Format =
      Generation == 10 ? 77 << 20 : 63 << (Generation == 11 ? 20 : 17);
  return {Format | (Width - 1) << 30, (Width - 1) >> 2 | (Height - 1) << 14,
          TypeWord};
}

uint64_t sim::addImageObject(const Region &Texels, uint32_t Width,
                             unsigned Generation, GlobalMemory &Memory) {
  uint64_t Row = uint64_t(Width) * TexelBytes;
  uint32_t Height = Row ? Texels.size() / Row : 0;
  if (!Height || Texels.size() % Row || std::max(Width, Height) > LongestSide)
    fail(Texels.Name + " is not up to " + Twine(LongestSide) +
         " whole rows of 16-byte texels");
  // The runtime follows the descriptor with OpenCL's type, order and width.
  constexpr uint32_t FloatType = 14, RgbaOrder = 8;
  auto [Format, Sides, Type] = describe(Width, Height, Generation);
  uint32_t Words[12] = {Lo_32(Texels.Base >> 8),
                        Hi_32(Texels.Base >> 8) | Format, Sides, Type};
  Words[8] = FloatType, Words[9] = RgbaOrder, Words[10] = Width;
  return Memory
      .add("the descriptor of " + Texels.Name,
           {reinterpret_cast<const uint8_t *>(Words), sizeof Words}, 64, false)
      .Base;
}

static uint32_t readWord(const Wave &W, const Operand &Op, unsigned Index) {
  return W.defined(W.read(Operand::scalar(Op.Reg + Index, 1)), "a descriptor");
}

Image::Image(Wave &W, const Operand &Descriptor) {
  uint32_t Words[8];
  for (unsigned Index = 0; Index != std::size(Words); ++Index)
    Words[Index] = readWord(W, Descriptor, Index);
  unsigned Generation = W.Run.Code.Gpu->Generation;
  uint64_t Base = Make_64(Words[1] & 0xff, Words[0]) << 8;
  Texels = W.Run.Memory.near(Base);
  Sides[0] = (Generation == 9 ? Words[2] : Words[2] << 2 | Words[1] >> 30) %
                 LongestSide +
             1;
  Sides[1] = (Words[2] >> 14) % LongestSide + 1;
  if (!Texels || Texels->Base != Base ||
      describe(Sides[0], Sides[1], Generation) !=
          std::array{Words[1] & ~0xff, Words[2], Words[3]} ||
      Texels->size() != uint64_t(Sides[0] * Sides[1] * TexelBytes))
    W.fault("the descriptor is not that of an image");
}

uint8_t *Image::find(int64_t X, int64_t Y, unsigned Channel,
                     bool Poison) const {
  if (X < 0 || X >= Sides[0] || Y < 0 || Y >= Sides[1])
    return nullptr;
  return &(Poison
               ? Texels->Poison
               : Texels->Bytes)[(Y * Sides[0] + X) * TexelBytes + 4 * Channel];
}

Value Image::read(int64_t X, int64_t Y, unsigned Channel) const {
  if (!find(X, Y, Channel, false))
    return {};
  return {support::endian::read32le(find(X, Y, Channel, false)),
          support::endian::read32le(find(X, Y, Channel, true))};
}

static unsigned findCoordinates(const Instruction &I) {
  return popcount(
             unsigned(I.Immediate & (HasOffset | HasBias | HasReference))) +
         (I.Immediate & HasGradients ? 4 : 0);
}

/// The address may be in several operands.
static uint32_t readAddress(Wave &W, const Instruction &I, unsigned Word,
                            unsigned Lane) {
  const Operand *Part = &I.Operands[1];
  for (; Word >= Part->Count; ++Part)
    Word -= Part->Count;
  return W.defined(W.vector(Part->Reg + Word).get(Lane), "a coordinate");
}

static void writeResult(Wave &W, const Instruction &I, unsigned Lane,
                        ArrayRef<Value> Words) {
  for (auto [Index, Word] : enumerate(Words))
    W.vector(I.Operands[0].Reg + Index).set(Lane, Word);
  // Only a fault writes the last word, so code has to clear it first.
  if (I.Immediate & ReportsFaults &&
      W.defined(W.vector(I.Operands[0].Reg + Words.size()).get(Lane),
                "the word for faults"))
    W.fault("the word for faults does not start as zero");
}

static void executeStore(Wave &W, const Instruction &I) {
  Image To(W, I.operands().back());
  forEachLane(W.exec(), [&](unsigned Lane) {
    int64_t X = readAddress(W, I, 0, Lane), Y = readAddress(W, I, 1, Lane);
    unsigned Reg = I.Operands[0].Reg;
    for (unsigned Channel = 0; Channel != 4 && To.find(X, Y, 0, false);
         ++Channel) {
      Value V =
          I.Immediate >> Channel & 1 ? W.vector(Reg++).get(Lane) : Value();
      support::endian::write32le(To.find(X, Y, Channel, false), V.Bits);
      support::endian::write32le(To.find(X, Y, Channel, true), V.Poison);
    }
  });
}

template <bool Measures>
static void executeLoad(Wave &W, const Instruction &I) {
  Image From(W, I.operands().back());
  const uint64_t Sizes[] = {uint64_t(From.Sides[0]), uint64_t(From.Sides[1]), 1,
                            1};
  forEachLane(W.exec(), [&](unsigned Lane) {
    SmallVector<Value, 4> Words;
    forEachLane(I.Immediate & 15, [&](unsigned Channel) {
      Words.push_back(Measures
                          ? Value{Sizes[Channel]}
                          : From.read(readAddress(W, I, 0, Lane),
                                      readAddress(W, I, 1, Lane), Channel));
    });
    writeResult(W, I, Lane, Words);
  });
}

static Footprint locate(Wave &W, const Instruction &I, const Image &From,
                        unsigned Lane) {
  uint32_t Sampler = readWord(W, I.operands().back(), 0);
  bool IsNormalized = !(Sampler >> 15 & 1),
       Blends = I.Immediate & Gathers ||
                readWord(W, I.operands().back(), 2) >> 20 & 1;
  unsigned Edges = Sampler & 7;
  if (Edges != ToEdge && Edges != ToBorder)
    W.fault("a sampler that repeats is not simulated");
  Footprint Found;
  for (unsigned D : {0, 1}) {
    float At = bit_cast<float>(readAddress(W, I, findCoordinates(I) + D, Lane));
    At = (IsNormalized ? At * float(From.Sides[D]) : At) - (Blends ? 0.5F : 0);
    At = std::fmin(std::fmax(At, -64.0F), LongestSide + 64.0F);
    Found.Share[D] = Blends ? At - std::floor(At) : 0;
    int64_t Offset = I.Immediate & HasOffset
                         ? SignExtend64<6>(readAddress(W, I, 0, Lane) >> 8 * D)
                         : 0;
    for (int Side : {0, 1}) {
      int64_t Texel = int64_t(std::floor(At)) + Side + Offset;
      Found.Near[D][Side] =
          Edges == ToEdge ? std::clamp<int64_t>(Texel, 0, From.Sides[D] - 1)
                          : Texel;
    }
  }
  return Found;
}

static void executeSample(Wave &W, const Instruction &I) {
  Image From(W, I.operands().end()[-2]);
  // The level is chosen from the coordinates of a whole quad.
  if (I.Immediate & NeedsQuads && W.Run.Launched.Stage == "ps")
    forEachLane(findWholeQuads(W.exec()),
                [&](unsigned Lane) { locate(W, I, From, Lane); });
  forEachLane(W.exec(), [&](unsigned Lane) {
    Footprint At = locate(W, I, From, Lane);
    auto Read = [&](unsigned Corner, unsigned Channel) -> Value {
      Value Texel = From.read(At.Near[0][Corner % 2], At.Near[1][Corner / 2],
                              I.Immediate & HasReference ? 0 : Channel);
      if (!(I.Immediate & HasReference))
        return Texel;
      float Reference = F32::get(readAddress(
          W, I, popcount(unsigned(I.Immediate & (HasOffset | HasBias))), Lane));
      return {F32::put(bool(relate(Reference, F32::get(Texel.Bits)) &
                            readWord(W, I.operands().back(), 0) >> 12 & 7)),
              Texel.Poison};
    };
    SmallVector<Value, 4> Words;
    forEachLane(I.Immediate & 15, [&](unsigned Channel) {
      if (I.Immediate & Gathers)
        return Words.append({Read(2, Channel), Read(3, Channel),
                             Read(1, Channel), Read(0, Channel)});
      float Sum = -0.0F;
      bool IsPoison = false;
      for (unsigned Corner = 0; Corner != 4; ++Corner) {
        float Weight = (Corner % 2 ? At.Share[0] : 1 - At.Share[0]) *
                       (Corner / 2 ? At.Share[1] : 1 - At.Share[1]);
        if (Weight == 0)
          continue;
        Sum += Weight * F32::get(Read(Corner, Channel).Bits);
        IsPoison |= Read(Corner, Channel).Poison != 0;
      }
      Words.push_back({F32::put(Sum), IsPoison ? ~0U : 0});
    });
    writeResult(W, I, Lane, Words);
  });
}

bool sim::bindImageAccess(const Syntax &S, Instruction &I) {
  SmallVector<StringRef, 6> Parts;
  S.Name.split(Parts, '_');
  if (Parts[0] != "image" ||
      S.find("dim").value_or("SQ_RSRC_IMG_2D") != "SQ_RSRC_IMG_2D")
    return false;
  auto Has = [&](StringRef Part) { return is_contained(Parts, Part); };
  I.Kind = Unit::VectorMemory;
  I.NumResults = S.Name != "image_store";
  I.Execute = S.Name == "image_store"           ? executeStore
              : S.Name == "image_load"          ? executeLoad<false>
              : S.Name == "image_get_resinfo"   ? executeLoad<true>
              : Has("sample") || Has("gather4") ? executeSample
                                                : nullptr;
  bool Differentiates = Has("d") || Has("cd");
  I.Immediate = int32_t(S.number("dmask")) | Has("o") * HasOffset |
                Has("b") * HasBias | Has("c") * HasReference |
                Differentiates * HasGradients | Has("gather4") * Gathers |
                !(Differentiates || Has("l") || Has("lz")) * NeedsQuads |
                S.find("tfe").has_value() * ReportsFaults;
  // gfx9's text does not say how long the address is.
  if (S.Generation == 9 && !Has("resinfo"))
    I.Operands[1].Count = findCoordinates(I) + 2 + (Has("l") || Has("cl"));
  return I.Execute;
}
