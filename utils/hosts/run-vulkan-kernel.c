// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs an OpenCL kernel that has been compiled for Vulkan, by the rules of
// docs/spirv-vulkan.md:
//
//   run-vulkan-kernel MODULE KERNEL --global=X,Y,Z --local=X,Y,Z ARG...
//
// There may be an --offset too. An argument is local:BYTES, bytes:HEX, or a
// file, which is written back: buf:FILE, or a square image of four floats a
// texel, as image:FILE to read or storage:FILE to write.

#include "vulkan.h"
#include <stdio.h>

enum {
  MostArguments = 64,
  GroupSize = 0,
  Dimensions = 3,
  Offset = 4,
  LocalSize = 16
};

static uint32_t Constants[LocalSize + MostArguments] = {1, 1, 1};
static char Block[4096];
static size_t BlockSize;
static struct Resource Resources[MostArguments];

/// This aligns a value to its size, as suits a number or a vector.
static char *reserve(size_t Size) {
  size_t Alignment = Size < 4 ? 4 : Size & -Size;
  size_t Start = (BlockSize + Alignment - 1) & -Alignment;
  CHECK((BlockSize = Start + Size) > sizeof Block);
  return Block + Start;
}

static void setArgument(int Index, const char *Text) {
  struct Resource *Own = &Resources[Index];
  const char *Rest, *Written = after("storage:", Text);
  if ((Rest = after("local:", Text))) {
    Constants[LocalSize + Index] = atoi(Rest);
  } else if ((Rest = after("bytes:", Text))) {
    for (char *To = reserve(strlen(Rest) / 2); *Rest; Rest += 2)
      sscanf(Rest, "%2hhx", To++);
  } else if ((Rest = after("buf:", Text))) {
    *Own = createBuffer(mapFile(Rest));
    VkBufferDeviceAddressInfo Which = {
        VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = Own->Buffer.buffer};
    memcpy(reserve(8),
           &(VkDeviceAddress){vkGetBufferDeviceAddress(Device, &Which)}, 8);
  } else if ((Rest = Written ? Written : after("image:", Text))) {
    *Own = createImage(mapFile(Rest), VK_FORMAT_R32G32B32A32_SFLOAT);
    bind(1 + Index,
         Written ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                 : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
         Own);
    // CL_RGBA and CL_FLOAT.
    memcpy(reserve(8), (uint32_t[]){0x10b5, 0x10de}, 8);
  } else {
    errx(1, "cannot read the argument '%s'", Text);
  }
}

static int readSizes(const char *Option, const char *Text, uint32_t *To) {
  const char *Rest = after(Option, Text);
  return Rest ? sscanf(Rest, "%u,%u,%u", To, To + 1, To + 2) : 0;
}

int main(int Argc, char **Argv) {
  if (Argc < 3 || Argc > MostArguments)
    errx(1, "usage: MODULE KERNEL --global=X,Y,Z --local=X,Y,Z ARG...");
  createDevice();
  uint32_t Groups[] = {1, 1, 1};
  int Count = 0;
  for (char **Text = Argv + 3; *Text; ++Text) {
    Constants[Dimensions] += readSizes("--global=", *Text, Groups);
    readSizes("--local=", *Text, Constants + GroupSize);
    readSizes("--offset=", *Text, Constants + Offset);
    if (**Text != '-')
      setArgument(Count++, *Text);
  }
  for (int Axis = 0; Axis != 3; ++Axis)
    Groups[Axis] /= Constants[GroupSize + Axis];

  struct Resource Spilled = createBuffer((struct File){Block, sizeof Block});
  if (BlockSize > PushedBytes)
    bind(0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &Spilled);
  VkSpecializationMapEntry Entries[LocalSize + MostArguments];
  uint32_t Listed = 0;
  for (uint32_t Number = 0; Number != LocalSize + MostArguments; ++Number)
    if (Constants[Number])
      Entries[Listed++] = (VkSpecializationMapEntry){Number, 4 * Number, 4};
  dispatch(
      mapFile(Argv[1]), Argv[2],
      &(VkSpecializationInfo){Listed, Entries, sizeof Constants, Constants},
      Block, Groups);
  for (int Index = 0; Index != Count; ++Index)
    copyRows(&Resources[Index], 1);
}
