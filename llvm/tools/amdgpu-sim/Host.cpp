// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The host's side of the device library's protocols: host calls, and the buffer
// of OpenCL's printf.

#include "Host.h"
#include "Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace sim;

/// The buffer of host calls is six words: where the packets' headers and their
/// slots are, a signal, the stacks of free and of ready packets, and the mask
/// of a packet's number. A header has the next packet, the lanes that call, and
/// a word with the service and a flag that the host clears.
constexpr uint64_t Packets = 256, HeaderBytes = 24, LaneBytes = 64,
                   ReadyStack = 32;
constexpr size_t HeapBytes = 131072, RecordBytes = 1 << 20;

uint64_t Host::read(uint64_t Address) const {
  return support::endian::read64le(Memory.reach(Address, 8, false).data());
}

void Host::write(uint64_t Address, uint64_t Word) {
  support::endian::write64le(Memory.reach(Address, 8, true).data(), Word);
}

uint64_t Host::addZeros(std::string Name, size_t Bytes) {
  return Memory.add(std::move(Name), std::vector<uint8_t>(Bytes), 4096, true)
      .Base;
}

void Host::makeCallBuffer() {
  constexpr uint64_t UserSignal = 1;
  uint64_t Headers =
               addZeros("the headers of host calls", Packets * HeaderBytes),
           Signal = addZeros("the host's signal", 64);
  write(Signal, UserSignal);
  // Zero ends a stack, so the first packet has a tag above its number.
  for (uint64_t Number = 1; Number != Packets; ++Number)
    write(Headers + Number * HeaderBytes, Number == 1 ? Packets : Number - 1);
  uint64_t Slots =
      addZeros("the slots of host calls", Packets * MaxLanes * LaneBytes);
  Calls = addZeros("the buffer of host calls", 48);
  for (auto [Index, Word] : enumerate(std::array{
           Headers, Slots, Signal, Packets - 1, uint64_t(0), Packets - 1}))
    write(Calls + 8 * Index, Word);
}

uint64_t Host::provide(StringRef Argument) {
  if (Argument == "hostcall_buffer" && !Calls)
    makeCallBuffer();
  if (Argument == "heap_v1" && !Heap)
    Heap = addZeros("the heap's records", HeapBytes);
  if (Argument == "printf_buffer" && !Records) {
    Records = addZeros("printf's buffer", RecordBytes);
    write(Records, uint64_t(RecordBytes) << 32);
  }
  return Argument == "hostcall_buffer" ? Calls
         : Argument == "heap_v1"       ? Heap
         : Argument == "printf_buffer" ? Records
                                       : 0;
}

/// A message comes in parts. The first word of each says whether it is the
/// first and the last, how many words follow, and which message it is.
void Host::continueMessage(uint64_t Slots) {
  constexpr uint64_t Begins = 1, Ends = 2, ToErrors = 1;
  uint64_t Descriptor = read(Slots),
           Number = Descriptor & Begins ? Messages.size() : Descriptor >> 8;
  if (Descriptor & Begins)
    Messages.emplace_back();
  if (Number >= Messages.size())
    fail("a host call continues a message that never began");
  Messages[Number] +=
      toStringRef(Memory.reach(Slots + 8, 8 * (Descriptor >> 5 & 7), false));
  write(Slots, Number << 8);
  if (!(Descriptor & Ends))
    return;
  std::string Whole = std::move(Messages[Number]);
  StringRef Rest = StringRef(Whole).substr(8);
  auto Take = [&](bool IsString) {
    StringRef Bytes = Rest.take_front(IsString ? Rest.find('\0') : 8);
    Rest = Rest.substr(alignTo(Bytes.size() + IsString, 8));
    return Bytes;
  };
  std::string Text = formatText(Take(true), Take);
  (Whole[0] & ToErrors ? errs() : outs()) << Text;
  write(Slots, Text.size());
}

void Host::answer(unsigned Service, uint64_t Slots) {
  constexpr unsigned Print = 2, DeviceMemory = 3, SlabAlignment = 2 << 20;
  if (Service == Print)
    return continueMessage(Slots);
  if (Service != DeviceMemory)
    fail("the host has no service " + Twine(Service));
  // With an address, it frees that.
  if (Region *Freed = Memory.near(read(Slots)))
    Freed->assign({});
  else
    write(Slots,
          Memory.allocate("a part of the heap", read(Slots + 8), SlabAlignment)
              .Base);
}

void Host::poll() {
  if (!Calls)
    return;
  SmallVector<uint64_t, 8> Ready;
  for (uint64_t Next = read(Calls + ReadyStack);
       Next && Ready.size() != Packets;
       Next = read(read(Calls) + Next % Packets * HeaderBytes))
    Ready.push_back(Next % Packets);
  write(Calls + ReadyStack, 0);
  for (uint64_t Number : reverse(Ready)) {
    uint64_t Header = read(Calls) + Number * HeaderBytes;
    uint32_t Service = read(Header + 16);
    for (uint64_t Lanes = read(Header + 8); Lanes; Lanes &= Lanes - 1)
      answer(Service, read(Calls + 8) +
                          (Number * MaxLanes + countr_zero(Lanes)) * LaneBytes);
    write(Header + 16, Service);
  }
}

static std::string unescape(StringRef Format) {
  constexpr StringLiteral Letters = "abfnrv", Controls = "\a\b\f\n\r\v";
  std::string Text;
  for (; !Format.empty(); Format = Format.substr(1)) {
    size_t Index = Format.size() > 1 && Format[0] == '\\'
                       ? Letters.find(Format[1])
                       : StringRef::npos;
    bool IsColon = Format.starts_with("\\72");
    Text += IsColon                    ? ':'
            : Index != StringRef::npos ? Controls[Index]
                                       : Format[0];
    Format = Format.substr(IsColon ? 2 : Index != StringRef::npos);
  }
  return Text;
}

// A format's record is NUMBER:COUNT:SIZE:...:FORMAT.
void Host::flush() {
  if (!Records)
    return;
  StringRef Rest =
      toStringRef(Memory.reach(Records + 8, Lo_32(read(Records)), false));
  while (Rest.size() >= 4) {
    std::string Start = utostr(support::endian::read32le(Rest.data())) + ":";
    auto Found = find_if(Code.Formats, [&](StringRef Record) {
      return Record.starts_with(Start);
    });
    if (Found == Code.Formats.end())
      fail("printf's buffer names the format " + Start +
           " which the metadata lacks");
    auto [Count, Fields] = StringRef(*Found).substr(Start.size()).split(':');
    SmallVector<StringRef, 8> Sizes, Arguments;
    int Left = 0;
    Count.getAsInteger(10, Left);
    Fields.split(Sizes, ':', Left);
    Rest = Rest.substr(4);
    for (StringRef Size : drop_end(Sizes)) {
      size_t Bytes = 0;
      Size.getAsInteger(10, Bytes);
      Arguments.insert(Arguments.begin(), Rest.take_front(Bytes));
      Rest = Rest.substr(Bytes);
    }
    outs() << formatText(unescape(Sizes.back()), [&](bool IsString) {
      StringRef Bytes = Arguments.empty() ? "" : Arguments.pop_back_val();
      return IsString ? Bytes.split('\0').first : Bytes;
    });
  }
  write(Records, uint64_t(RecordBytes) << 32);
}
