// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The two instructions that OpenCL's reads and writes of such images become.

#include "Images.h"
#include "Failure.h"
#include "Wave.h"
#include "llvm/Support/Endian.h"
#include <cmath>

using namespace llvm;
using namespace sim;

namespace {

constexpr unsigned TexelBytes = 16, LongestSide = 1 << 14;
/// Four channels of 32-bit floats, in their own order, in two dimensions.
constexpr uint32_t FormatWord = 14 << 20 | 7 << 26, TypeWord = 9U << 28 | 07654;

struct Image {
  Image(Wave &W, const Operand &Descriptor);
  /// Null outside the image.
  uint8_t *find(int64_t X, int64_t Y, unsigned Channel, bool Poison) const;

  Region *Texels;
  int64_t Sides[2];
};

enum Clamping : uint8_t { ToEdge = 2, ToBorder = 6 };

} // namespace

uint64_t sim::addImageObject(const Region &Texels, uint32_t Width,
                             GlobalMemory &Memory) {
  uint64_t Row = uint64_t(Width) * TexelBytes;
  uint32_t Height = Row ? Texels.size() / Row : 0;
  if (!Height || Texels.size() % Row || std::max(Width, Height) > LongestSide)
    fail(Texels.Name + " is not up to " + Twine(LongestSide) +
         " whole rows of 16-byte texels");
  // The runtime follows the descriptor with OpenCL's type, order and width.
  constexpr uint32_t FloatType = 14, RgbaOrder = 8;
  uint32_t Words[12] = {Lo_32(Texels.Base >> 8),
                        Hi_32(Texels.Base >> 8) | FormatWord,
                        (Width - 1) | (Height - 1) << 14, TypeWord};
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
  uint64_t Base = Make_64(Words[1] & 0xff, Words[0]) << 8;
  Texels = W.Run.Memory.near(Base);
  for (unsigned D : {0, 1})
    Sides[D] = (Words[2] >> 14 * D) % LongestSide + 1;
  if (!Texels || Texels->Base != Base || (Words[1] & ~0xff) != FormatWord ||
      Words[3] != TypeWord ||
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

static uint32_t readCoordinate(Wave &W, const sim::Instruction &I, unsigned D,
                               unsigned Lane) {
  return W.defined(W.vector(I.Operands[1].Reg + D).get(Lane), "a coordinate");
}

static void executeStore(Wave &W, const sim::Instruction &I) {
  Image To(W, I.Operands[2]);
  forEachLane(W.exec(), [&](unsigned Lane) {
    int64_t X = readCoordinate(W, I, 0, Lane),
            Y = readCoordinate(W, I, 1, Lane);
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

static void executeSample(Wave &W, const sim::Instruction &I) {
  Image From(W, I.Operands[2]);
  uint32_t Sampler = readWord(W, I.Operands[3], 0);
  bool IsNormalized = !(Sampler >> 15 & 1),
       Blends = readWord(W, I.Operands[3], 2) >> 20 & 1;
  unsigned Edges = Sampler & 7;
  if (Edges != ToEdge && Edges != ToBorder)
    W.fault("a sampler that repeats is not simulated");
  forEachLane(W.exec(), [&](unsigned Lane) {
    // The two texels that each coordinate lies between, and the second's share.
    int64_t Near[2][2];
    float Share[2];
    for (unsigned D : {0, 1}) {
      float At = bit_cast<float>(readCoordinate(W, I, D, Lane));
      At =
          (IsNormalized ? At * float(From.Sides[D]) : At) - (Blends ? 0.5F : 0);
      At = std::fmin(std::fmax(At, -2.0F), LongestSide + 1.0F);
      Share[D] = Blends ? At - std::floor(At) : 0;
      for (int Side : {0, 1}) {
        Near[D][Side] = int64_t(std::floor(At)) + Side;
        if (Edges == ToEdge)
          Near[D][Side] =
              std::clamp<int64_t>(Near[D][Side], 0, From.Sides[D] - 1);
      }
    }
    unsigned Reg = I.Operands[0].Reg;
    forEachLane(I.Immediate, [&](unsigned Channel) {
      float Sum = -0.0F;
      bool IsPoison = false;
      for (unsigned Corner = 0; Corner != 4; ++Corner) {
        unsigned X = Corner % 2, Y = Corner / 2;
        float Weight =
            (X ? Share[0] : 1 - Share[0]) * (Y ? Share[1] : 1 - Share[1]);
        auto Read = [&](bool Poison) {
          const uint8_t *Bytes =
              From.find(Near[0][X], Near[1][Y], Channel, Poison);
          return Bytes ? support::endian::read32le(Bytes) : 0;
        };
        if (Weight == 0)
          continue;
        Sum += Weight * bit_cast<float>(Read(false));
        IsPoison |= Read(true) != 0;
      }
      W.vector(Reg++).set(Lane, {bit_cast<uint32_t>(Sum), IsPoison ? ~0U : 0});
    });
  });
}

bool sim::bindImageAccess(const Syntax &S, Instruction &I) {
  bool Samples = S.Name == "image_sample_lz";
  if (S.Generation != 9 || (!Samples && S.Name != "image_store"))
    return false;
  I.Kind = Unit::VectorMemory;
  I.NumResults = Samples;
  I.Execute = Samples ? executeSample : executeStore;
  I.Immediate = int32_t(S.number("dmask"));
  // The text names only the first register of the address.
  I.Operands[1].Count = 2;
  return true;
}
