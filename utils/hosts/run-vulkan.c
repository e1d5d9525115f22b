// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a compute shader on the first Vulkan device. Set 0 has these bindings,
// and the files are written back:
//
//   0 to 2  the first three files, as storage buffers
//   3       the fourth, as a buffer of texels that each hold four floats
//   4       an array of the first three
//   5       the second, as a constant buffer; it starts the push constants too
//   6, 7    a texture of 2 by 2, whose floats count from 0, and a linear
//   sampler

#include "vulkan.h"

enum { FileCount = 4 };

int main(int Argc, char **Argv) {
  if (Argc != 4 + FileCount)
    errx(1, "usage: MODULE ENTRY GROUPS FILE FILE FILE FILE");
  createDevice();
  struct Resource Files[FileCount];
  for (int I = 0; I != FileCount; ++I)
    Files[I] = createBuffer(mapFile(Argv[4 + I]));
  VkBufferViewCreateInfo View = {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                 .buffer = Files[3].Buffer.buffer,
                                 .format = VK_FORMAT_R32G32B32A32_SFLOAT,
                                 .range = VK_WHOLE_SIZE};
  CHECK(vkCreateBufferView(Device, &View, NULL, &Files[3].Texels));
  float Floats[16];
  for (int I = 0; I != 16; ++I)
    Floats[I] = I;
  struct Resource Texture =
      createImage((struct File){Floats, sizeof Floats}, View.format);
  VkSamplerCreateInfo Linear = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = VK_FILTER_LINEAR,
                                .minFilter = VK_FILTER_LINEAR};
  CHECK(vkCreateSampler(Device, &Linear, NULL, &Texture.Image.sampler));

  for (int I = 0; I != 3; ++I)
    bind(I, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &Files[I]);
  bind(3, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, &Files[3]);
  for (int I = 0; I != 3; ++I)
    bind(4, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &Files[I]);
  bind(5, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, &Files[1]);
  bind(6, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, &Texture);
  bind(7, VK_DESCRIPTOR_TYPE_SAMPLER, &Texture);
  CHECK(Files[1].File.Size < PushedBytes);
  dispatch(mapFile(Argv[1]), Argv[2], NULL, Files[1].File.Bytes,
           (uint32_t[]){atoi(Argv[3]), 1, 1});
  for (int I = 0; I != FileCount; ++I)
    copyRows(&Files[I], 1);
}
