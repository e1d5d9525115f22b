// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the programs that run compute shaders share: the first device, memory
// that the host can reach, descriptors, and one dispatch.

#ifndef UTILS_HOSTS_VULKAN_H
#define UTILS_HOSTS_VULKAN_H

#include "host.h"
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

enum { MostBindings = 64, PushedBytes = 128 };

static VkPhysicalDevice Physical;
static VkDevice Device;
static VkCommandBuffer Commands;

/// Turns on every feature that the device has, and starts the commands.
static void createDevice(void) {
  VkApplicationInfo Application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo InstanceInfo = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pApplicationInfo = &Application};
  VkInstance Instance;
  CHECK(vkCreateInstance(&InstanceInfo, NULL, &Instance));
  uint32_t Count = 1;
  CHECK(vkEnumeratePhysicalDevices(Instance, &Count, &Physical) < 0 || !Count);

  VkPhysicalDeviceVulkan13Features Newest = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features Newer = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &Newest};
  VkPhysicalDeviceVulkan11Features New = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &Newer};
  VkPhysicalDeviceFeatures2 Features = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &New};
  vkGetPhysicalDeviceFeatures2(Physical, &Features);
  VkDeviceQueueCreateInfo Queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueCount = 1,
                                   .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo Info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &Features,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &Queue};
  CHECK(vkCreateDevice(Physical, &Info, NULL, &Device));

  VkCommandPoolCreateInfo PoolInfo = {
      VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  VkCommandBufferAllocateInfo Wanted = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
  CHECK(vkCreateCommandPool(Device, &PoolInfo, NULL, &Wanted.commandPool));
  CHECK(vkAllocateCommandBuffers(Device, &Wanted, &Commands));
  VkCommandBufferBeginInfo Begin = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CHECK(vkBeginCommandBuffer(Commands, &Begin));
}

/// Takes the first kind of memory that the host shares.
static VkDeviceMemory allocate(VkMemoryRequirements Needs, void **Mapped) {
  VkPhysicalDeviceMemoryProperties Offer;
  vkGetPhysicalDeviceMemoryProperties(Physical, &Offer);
  VkMemoryAllocateFlagsInfo Flags = {
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo Info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &Flags,
                               Needs.size};
  while (!(Needs.memoryTypeBits >> Info.memoryTypeIndex & 1) ||
         !(Offer.memoryTypes[Info.memoryTypeIndex].propertyFlags &
           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
    CHECK(++Info.memoryTypeIndex == Offer.memoryTypeCount);
  VkDeviceMemory Memory;
  CHECK(vkAllocateMemory(Device, &Info, NULL, &Memory));
  CHECK(vkMapMemory(Device, Memory, 0, VK_WHOLE_SIZE, 0, Mapped));
  return Memory;
}

/// A buffer or an image, and the file that it is a copy of.
struct Resource {
  struct File File;
  char *Mapped;
  size_t Rows, Pitch;
  VkDescriptorBufferInfo Buffer;
  VkDescriptorImageInfo Image;
  VkBufferView Texels;
};

static void copyRows(struct Resource *Own, int ToFile) {
  for (size_t Row = 0; Row != Own->Rows; ++Row) {
    size_t Size = Own->File.Size / Own->Rows;
    char *Ends[] = {Own->Mapped + Row * Own->Pitch,
                    (char *)Own->File.Bytes + Row * Size};
    memcpy(Ends[ToFile], Ends[!ToFile], Size);
  }
}

static struct Resource createBuffer(struct File Contents) {
  struct Resource New = {Contents, .Rows = 1, .Buffer.range = VK_WHOLE_SIZE};
  VkBufferCreateInfo Info = {
      VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = Contents.Size,
      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
               VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
               VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  CHECK(vkCreateBuffer(Device, &Info, NULL, &New.Buffer.buffer));
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(Device, New.Buffer.buffer, &Needs);
  CHECK(vkBindBufferMemory(Device, New.Buffer.buffer,
                           allocate(Needs, (void **)&New.Mapped), 0));
  copyRows(&New, 0);
  return New;
}

/// It is square, and a texel has 16 bytes.
static struct Resource createImage(struct File Contents, VkFormat Format) {
  struct Resource New = {Contents,
                         .Image.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  while (16 * New.Rows * New.Rows < Contents.Size)
    ++New.Rows;
  VkImageCreateInfo Info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = VK_IMAGE_TYPE_2D,
                            .format = Format,
                            .extent = {New.Rows, New.Rows, 1},
                            .mipLevels = 1,
                            .arrayLayers = 1,
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .tiling = VK_IMAGE_TILING_LINEAR,
                            .usage = VK_IMAGE_USAGE_SAMPLED_BIT |
                                     VK_IMAGE_USAGE_STORAGE_BIT,
                            .initialLayout = VK_IMAGE_LAYOUT_PREINITIALIZED};
  VkImageViewCreateInfo View = {
      VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = Format,
      .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  CHECK(vkCreateImage(Device, &Info, NULL, &View.image));
  VkMemoryRequirements Needs;
  vkGetImageMemoryRequirements(Device, View.image, &Needs);
  CHECK(vkBindImageMemory(Device, View.image,
                          allocate(Needs, (void **)&New.Mapped), 0));
  CHECK(vkCreateImageView(Device, &View, NULL, &New.Image.imageView));
  VkSubresourceLayout Layout;
  vkGetImageSubresourceLayout(Device, View.image,
                              &(VkImageSubresource){VK_IMAGE_ASPECT_COLOR_BIT},
                              &Layout);
  New.Mapped += Layout.offset;
  New.Pitch = Layout.rowPitch;
  copyRows(&New, 0);
  VkImageMemoryBarrier Change = {
      VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .oldLayout = Info.initialLayout,
      .newLayout = New.Image.imageLayout, .image = View.image,
      .subresourceRange = View.subresourceRange};
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_HOST_BIT,
                       VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL, 0,
                       NULL, 1, &Change);
  return New;
}

static VkDescriptorSetLayoutBinding Bindings[MostBindings];
static VkWriteDescriptorSet Writes[MostBindings];
static uint32_t BindingCount, WriteCount;

/// Binding a number again at once makes an array.
static void bind(uint32_t Number, VkDescriptorType Kind,
                 const struct Resource *Own) {
  CHECK(WriteCount == MostBindings);
  if (!BindingCount || Bindings[BindingCount - 1].binding != Number)
    Bindings[BindingCount++] = (VkDescriptorSetLayoutBinding){
        Number, Kind, 0, VK_SHADER_STAGE_COMPUTE_BIT};
  Writes[WriteCount++] = (VkWriteDescriptorSet){
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .dstBinding = Number,
      .dstArrayElement = Bindings[BindingCount - 1].descriptorCount++,
      .descriptorCount = 1,
      .descriptorType = Kind,
      .pImageInfo = &Own->Image,
      .pBufferInfo = &Own->Buffer,
      .pTexelBufferView = &Own->Texels};
}

static VkPipelineLayout useBindings(void) {
  VkDescriptorSetLayout SetLayout;
  VkDescriptorSetLayoutCreateInfo SetShape = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = BindingCount, .pBindings = Bindings};
  CHECK(vkCreateDescriptorSetLayout(Device, &SetShape, NULL, &SetLayout));
  VkPipelineLayoutCreateInfo Shape = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
      .pSetLayouts = &SetLayout, .pushConstantRangeCount = 1,
      .pPushConstantRanges =
          &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, PushedBytes}};
  VkPipelineLayout Layout;
  CHECK(vkCreatePipelineLayout(Device, &Shape, NULL, &Layout));
  if (!BindingCount)
    return Layout;

  VkDescriptorPoolSize Sizes[MostBindings];
  for (uint32_t I = 0; I != BindingCount; ++I)
    Sizes[I] = (VkDescriptorPoolSize){Bindings[I].descriptorType,
                                      Bindings[I].descriptorCount};
  VkDescriptorPoolCreateInfo Pool = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
      .poolSizeCount = BindingCount, .pPoolSizes = Sizes};
  VkDescriptorSetAllocateInfo Wanted = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1,
      .pSetLayouts = &SetLayout};
  CHECK(vkCreateDescriptorPool(Device, &Pool, NULL, &Wanted.descriptorPool));
  VkDescriptorSet Set;
  CHECK(vkAllocateDescriptorSets(Device, &Wanted, &Set));
  for (uint32_t I = 0; I != WriteCount; ++I)
    Writes[I].dstSet = Set;
  vkUpdateDescriptorSets(Device, WriteCount, Writes, 0, NULL);
  vkCmdBindDescriptorSets(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Layout, 0,
                          1, &Set, 0, NULL);
  return Layout;
}

/// Runs the shader with what has been bound, and waits for it.
static void dispatch(struct File Module, const char *Entry,
                     const VkSpecializationInfo *Constants, const void *Pushed,
                     const uint32_t *Groups) {
  VkShaderModuleCreateInfo Code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                   .codeSize = Module.Size,
                                   .pCode = Module.Bytes};
  VkComputePipelineCreateInfo Info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = Entry,
                .pSpecializationInfo = Constants},
      .layout = useBindings()};
  CHECK(vkCreateShaderModule(Device, &Code, NULL, &Info.stage.module));
  VkPipeline Pipeline;
  CHECK(vkCreateComputePipelines(Device, NULL, 1, &Info, NULL, &Pipeline));
  vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
  vkCmdPushConstants(Commands, Info.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                     PushedBytes, Pushed);
  vkCmdDispatch(Commands, Groups[0], Groups[1], Groups[2]);
  VkMemoryBarrier ToHost = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                            VK_ACCESS_SHADER_WRITE_BIT,
                            VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &ToHost, 0, NULL, 0,
                       NULL);
  CHECK(vkEndCommandBuffer(Commands));

  VkQueue Queue;
  vkGetDeviceQueue(Device, 0, 0, &Queue);
  VkSubmitInfo Submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                         .pCommandBuffers = &Commands};
  CHECK(vkQueueSubmit(Queue, 1, &Submit, NULL));
  CHECK(vkQueueWaitIdle(Queue));
}

#endif
