// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Runs a compute shader on the first Vulkan device. The files are the bindings
// of set 0, in order, and are written back. The first three are storage
// buffers, and the fourth is a buffer of texels that each hold four floats.
// Binding 4 is an array of the first three.

#include "host.h"
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

enum {
  Bindings = 5,
  FileCount = 4,
  TexelBinding = 3,
  ArrayBinding = 4,
  ArrayLength = 3
};

static VkPhysicalDevice Physical;
static VkDevice Device;

/// Turns on every feature that the device has.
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
  VkPhysicalDeviceFeatures2 Features = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &Newer};
  vkGetPhysicalDeviceFeatures2(Physical, &Features);
  VkDeviceQueueCreateInfo Queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueCount = 1,
                                   .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo Info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &Features,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &Queue};
  CHECK(vkCreateDevice(Physical, &Info, NULL, &Device));
}

static VkDescriptorType getKind(uint32_t Binding) {
  return Binding == TexelBinding ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                                 : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static VkDescriptorSet createSet(VkDescriptorSetLayout *Layout) {
  VkDescriptorSetLayoutBinding List[Bindings];
  VkDescriptorPoolSize Sizes[Bindings];
  for (uint32_t I = 0; I != Bindings; ++I) {
    uint32_t Count = I == ArrayBinding ? ArrayLength : 1;
    List[I] = (VkDescriptorSetLayoutBinding){I, getKind(I), Count,
                                             VK_SHADER_STAGE_COMPUTE_BIT};
    Sizes[I] = (VkDescriptorPoolSize){getKind(I), Count};
  }
  VkDescriptorSetLayoutCreateInfo LayoutInfo = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = Bindings, .pBindings = List};
  CHECK(vkCreateDescriptorSetLayout(Device, &LayoutInfo, NULL, Layout));
  VkDescriptorPoolCreateInfo PoolInfo = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
      .poolSizeCount = Bindings, .pPoolSizes = Sizes};
  VkDescriptorSetAllocateInfo SetInfo = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorSetCount = 1,
      .pSetLayouts = Layout};
  CHECK(
      vkCreateDescriptorPool(Device, &PoolInfo, NULL, &SetInfo.descriptorPool));
  VkDescriptorSet Set;
  CHECK(vkAllocateDescriptorSets(Device, &SetInfo, &Set));
  return Set;
}

/// Returns the device's copy of \p Contents.
static void *bind(VkDescriptorSet Set, uint32_t Binding, struct File Contents) {
  VkBufferCreateInfo Info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                             .size = Contents.Size,
                             .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                      VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT};
  VkBuffer Buffer;
  CHECK(vkCreateBuffer(Device, &Info, NULL, &Buffer));
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(Device, Buffer, &Needs);
  // lavapipe's one type of memory is the host's.
  VkMemoryAllocateInfo MemoryInfo = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = Needs.size};
  VkDeviceMemory Memory;
  void *Mapped;
  CHECK(vkAllocateMemory(Device, &MemoryInfo, NULL, &Memory));
  CHECK(vkBindBufferMemory(Device, Buffer, Memory, 0));
  CHECK(vkMapMemory(Device, Memory, 0, VK_WHOLE_SIZE, 0, &Mapped));

  VkBufferViewCreateInfo ViewInfo = {
      VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, .buffer = Buffer,
      .format = VK_FORMAT_R32G32B32A32_SFLOAT, .range = VK_WHOLE_SIZE};
  VkBufferView View;
  CHECK(vkCreateBufferView(Device, &ViewInfo, NULL, &View));
  VkWriteDescriptorSet Write = {
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .dstSet = Set,
      .dstBinding = Binding,
      .descriptorCount = 1,
      .descriptorType = getKind(Binding),
      .pBufferInfo = &(VkDescriptorBufferInfo){Buffer, 0, VK_WHOLE_SIZE},
      .pTexelBufferView = &View};
  vkUpdateDescriptorSets(Device, 1, &Write, 0, NULL);
  if (Binding < ArrayLength) {
    Write.dstBinding = ArrayBinding;
    Write.dstArrayElement = Binding;
    vkUpdateDescriptorSets(Device, 1, &Write, 0, NULL);
  }
  return memcpy(Mapped, Contents.Bytes, Contents.Size);
}

static VkPipeline createPipeline(struct File Module, const char *Entry,
                                 VkPipelineLayout Layout) {
  VkShaderModuleCreateInfo ModuleInfo = {
      VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = Module.Size,
      .pCode = Module.Bytes};
  VkComputePipelineCreateInfo Info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = Entry},
      .layout = Layout};
  CHECK(vkCreateShaderModule(Device, &ModuleInfo, NULL, &Info.stage.module));
  VkPipeline Pipeline;
  CHECK(vkCreateComputePipelines(Device, NULL, 1, &Info, NULL, &Pipeline));
  return Pipeline;
}

static void dispatch(VkPipeline Pipeline, VkPipelineLayout Layout,
                     VkDescriptorSet Set, uint32_t Groups) {
  VkCommandPoolCreateInfo PoolInfo = {
      VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  VkCommandBufferAllocateInfo Info = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
  CHECK(vkCreateCommandPool(Device, &PoolInfo, NULL, &Info.commandPool));
  VkCommandBuffer Commands;
  CHECK(vkAllocateCommandBuffers(Device, &Info, &Commands));
  VkCommandBufferBeginInfo Begin = {
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CHECK(vkBeginCommandBuffer(Commands, &Begin));
  vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
  vkCmdBindDescriptorSets(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Layout, 0,
                          1, &Set, 0, NULL);
  vkCmdDispatch(Commands, Groups, 1, 1);
  CHECK(vkEndCommandBuffer(Commands));

  VkQueue Queue;
  vkGetDeviceQueue(Device, 0, 0, &Queue);
  VkSubmitInfo Submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                         .pCommandBuffers = &Commands};
  CHECK(vkQueueSubmit(Queue, 1, &Submit, NULL));
  CHECK(vkQueueWaitIdle(Queue));
}

int main(int Argc, char **Argv) {
  if (Argc != 4 + FileCount)
    errx(1, "usage: MODULE ENTRY GROUPS FILE FILE FILE FILE");
  createDevice();
  VkDescriptorSetLayout SetLayout;
  VkDescriptorSet Set = createSet(&SetLayout);
  struct File Files[FileCount];
  void *Mapped[FileCount];
  for (uint32_t I = 0; I != FileCount; ++I)
    Mapped[I] = bind(Set, I, Files[I] = mapFile(Argv[4 + I]));
  VkPipelineLayoutCreateInfo LayoutInfo = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
      .pSetLayouts = &SetLayout};
  VkPipelineLayout Layout;
  CHECK(vkCreatePipelineLayout(Device, &LayoutInfo, NULL, &Layout));
  dispatch(createPipeline(mapFile(Argv[1]), Argv[2], Layout), Layout, Set,
           atoi(Argv[3]));
  for (uint32_t I = 0; I != FileCount; ++I)
    memcpy(Files[I].Bytes, Mapped[I], Files[I].Size);
}
