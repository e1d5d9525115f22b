// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Preloaded into an OpenCL program, this gives it the module that
// TRELLIS_MODULE names, if that is not empty, in place of whatever source it
// asks the runtime to compile. It also prints each buffer that the program
// reads, and gives each room to spare, since some of piglit's tests overrun
// theirs.

#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include "host.h"
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define REAL(Name) ((__typeof__(&Name))dlsym(RTLD_NEXT, #Name))

cl_program clCreateProgramWithSource(cl_context Context, cl_uint Count,
                                     const char **Sources, const size_t *Sizes,
                                     cl_int *Status) {
  const char *Path = getenv("TRELLIS_MODULE");
  if (!*Path)
    return REAL(clCreateProgramWithSource)(Context, Count, Sources, Sizes,
                                           Status);
  struct File Module = mapFile(Path);
  return clCreateProgramWithIL(Context, Module.Bytes, Module.Size, Status);
}

cl_mem clCreateBuffer(cl_context Context, cl_mem_flags Flags, size_t Size,
                      void *From, cl_int *Status) {
  return REAL(clCreateBuffer)(Context, Flags, From ? Size : Size + 256, From,
                              Status);
}

cl_int clEnqueueReadBuffer(cl_command_queue Queue, cl_mem Buffer, cl_bool Waits,
                           size_t Offset, size_t Size, void *To, cl_uint Count,
                           const cl_event *Before, cl_event *Event) {
  cl_int Status = REAL(clEnqueueReadBuffer)(Queue, Buffer, CL_TRUE, Offset,
                                            Size, To, Count, Before, Event);
  printf("\nREAD: ");
  for (size_t I = 0; I != Size; ++I)
    printf("%02x", ((unsigned char *)To)[I]);
  printf("\n");
  return Status;
}
