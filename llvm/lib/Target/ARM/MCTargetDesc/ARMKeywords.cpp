// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The words, and the numbers that they stand for.

#include "MCTargetDesc/ARMKeywords.h"
#include "MCTargetDesc/ARMBaseInfo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

using namespace llvm;
using ARM::Keyword;

static std::vector<Keyword> numbered(const std::string &Prefix) {
  std::vector<Keyword> Words;
  for (unsigned Number = 0; Number != 16; ++Number)
    Words.push_back({Prefix + std::to_string(Number), Number});
  return Words;
}

/// Adds some of \p Letters in every order. The last letter is bit 0.
static void addLetters(std::vector<Keyword> &Words, const Keyword &Start,
                       StringRef Letters) {
  for (auto [Index, Letter] : enumerate(Letters)) {
    unsigned Bit = 1U << (Letters.size() - 1 - Index);
    if (Start.Value & Bit)
      continue;
    Keyword Longer = {Start.Name + Letter, Start.Value | Bit};
    Words.push_back(Longer);
    addLetters(Words, Longer, Letters);
  }
}

static std::vector<Keyword> specialRegisters(bool AreWritten) {
  std::vector<Keyword> Words = {
      {"ipsr", 5},     {"epsr", 6},         {"iepsr", 7},      {"msp", 8},
      {"psp", 9},      {"msplim", 10},      {"psplim", 11},    {"primask", 16},
      {"basepri", 17}, {"basepri_max", 18}, {"faultmask", 19}, {"control", 20}};
  // The secure state reaches the other's as well.
  for (size_t Index = 3, Count = Words.size(); Index != Count; ++Index)
    if (Words[Index].Name != "basepri_max")
      Words.push_back({Words[Index].Name + "_ns", Words[Index].Value | 0x80});
  Words.push_back({"sp_ns", 0x98});
  for (unsigned Key = 0; Key != 8; ++Key) {
    std::string Name =
        (Key < 4 ? "pac_key_p_" : "pac_key_u_") + std::to_string(Key % 4);
    Words.insert(Words.end(), {{Name, 0x20 + Key}, {Name + "_ns", 0xa0 + Key}});
  }
  constexpr unsigned GE = 1 << 8, Flags = 2 << 8;
  for (Keyword &Word : Words)
    Word.Value |= AreWritten ? Flags : 0;
  for (auto [Index, Name] : enumerate(
           std::array<std::string, 4>{"apsr", "iapsr", "eapsr", "xpsr"})) {
    unsigned Number = Index;
    if (AreWritten)
      Words.insert(Words.end(), {{Name + "_nzcvq", Number | Flags},
                                 {Name + "_g", Number | GE},
                                 {Name + "_nzcvqg", Number | Flags | GE}});
    Words.push_back({Name, Number | (AreWritten ? Flags : 0)});
  }
  return Words;
}

/// A saved status has its mode's number for lr, and bit 5.
static std::vector<Keyword> bankedRegisters() {
  std::vector<Keyword> Words = {
      {"sp_usr", 5},    {"lr_usr", 6},   {"sp_fiq", 13}, {"lr_fiq", 14},
      {"spsr_fiq", 46}, {"elr_hyp", 30}, {"sp_hyp", 31}, {"spsr_hyp", 62}};
  for (unsigned Number = 0; Number != 5; ++Number) {
    std::string Name = "r" + std::to_string(8 + Number);
    Words.insert(Words.end(),
                 {{Name + "_usr", Number}, {Name + "_fiq", 8 + Number}});
  }
  for (const auto &[Mode, Link] :
       {Keyword{"irq", 16}, {"svc", 18}, {"abt", 20}, {"und", 22}, {"mon", 28}})
    Words.insert(Words.end(), {{"lr_" + Mode, Link},
                               {"sp_" + Mode, Link + 1},
                               {"spsr_" + Mode, 32 + Link}});
  return Words;
}

static std::vector<Keyword> list(ARM::Keywords Kind) {
  using K = ARM::Keywords;
  std::vector<Keyword> Words;
  switch (Kind) {
  case K::Barrier:
    Words = {{"sy", 15}, {"st", 14},   {"ish", 11},  {"ishst", 10},
             {"nsh", 7}, {"nshst", 6}, {"osh", 3},   {"oshst", 2},
             {"ld", 13}, {"ishld", 9}, {"nshld", 5}, {"oshld", 1},
             {"sh", 11}, {"shst", 10}, {"un", 7},    {"unst", 6}};
    append_range(Words, numbered("#"));
    return Words;
  case K::Banked:
    return bankedRegisters();
  case K::Endianness:
    return {{"le", 0}, {"be", 1}};
  case K::Coprocessor:
    return numbered("p");
  case K::CoprocessorRegister:
    Words = numbered("c");
    append_range(Words, numbered("cr"));
    return Words;
  case K::Interrupts:
    addLetters(Words, {"", 0}, "aif");
    return Words;
  case K::Status:
    return {{"apsr", 0}, {"cpsr", 0}, {"spsr", 16}};
  case K::StatusFields:
    Words = {{"apsr_nzcvq", 8}, {"apsr_g", 4}, {"apsr_nzcvqg", 12}};
    addLetters(Words, {"cpsr_", 0}, "fsxc");
    addLetters(Words, {"spsr_", 16}, "fsxc");
    Words.insert(Words.end(), {{"apsr", 8},
                               {"cpsr", 9},
                               {"spsr", 25},
                               {"cpsr_all", 9},
                               {"spsr_all", 25}});
    return Words;
  case K::FloatControl:
    Words = {{"fpsid", 0}, {"mvfr2", 5},  {"mvfr1", 6},   {"mvfr0", 7},
             {"fpexc", 8}, {"fpinst", 9}, {"fpinst2", 10}};
    [[fallthrough]];
  case K::FloatContext:
    Words.insert(Words.begin(), {{"fpscr", 1},
                                 {"fpscr_nzcvqc", 2},
                                 {"vpr", 12},
                                 {"p0", 13},
                                 {"fpcxtns", 14},
                                 {"fpcxts", 15},
                                 {"fpcxt_ns", 14},
                                 {"fpcxt_s", 15}});
    return Words;
  case K::Condition:
    for (unsigned Code = ARM::EQ; Code != ARM::AL; ++Code)
      Words.push_back({ARM::getConditionName(Code), Code});
    Words.insert(Words.end(), {{"cs", ARM::HS}, {"cc", ARM::LO}});
    return Words;
  default:
    return specialRegisters(Kind == K::SpecialFields);
  }
}

std::optional<ARM::Keywords> ARM::findKeywords(StringRef Type) {
  constexpr StringLiteral Types[] = {
      "Barrier",      "Coprocessor",   "CoprocessorRegister",
      "Interrupts",   "Status",        "StatusFields",
      "Special",      "SpecialFields", "FloatControl",
      "FloatContext", "Condition",     "Banked",
      "Endianness"};
  const auto *Found = find(Types, Type);
  return Found == std::end(Types) ? std::nullopt
                                  : std::optional(Keywords(Found - Types));
}

ArrayRef<Keyword> ARM::getKeywords(Keywords Kind) {
  static const auto All = [] {
    std::array<std::vector<Keyword>, size_t(Keywords::Endianness) + 1> Lists;
    for (auto [Index, Words] : enumerate(Lists))
      Words = list(Keywords(Index));
    return Lists;
  }();
  return All[size_t(Kind)];
}
