// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the programs that run SPIR-V modules share: files, and giving up.

#ifndef UTILS_HOSTS_HOST_H
#define UTILS_HOSTS_HOST_H

#include <err.h>
#include <fcntl.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

/// Both APIs report success as zero.
#define CHECK(Call)                                                            \
  do {                                                                         \
    int Status_ = (Call);                                                      \
    if (Status_)                                                               \
      errx(1, "line %d: %s gave %d", __LINE__, #Call, Status_);                \
  } while (0)

struct File {
  void *Bytes;
  size_t Size;
};

/// What is written to the bytes goes to the file.
static inline struct File mapFile(const char *Path) {
  struct stat Facts;
  int Descriptor = open(Path, O_RDWR);
  if (Descriptor < 0 || fstat(Descriptor, &Facts))
    err(1, "%s", Path);
  void *Bytes = mmap(NULL, Facts.st_size, PROT_READ | PROT_WRITE, MAP_SHARED,
                     Descriptor, 0);
  if (Bytes == MAP_FAILED)
    err(1, "%s", Path);
  return (struct File){Bytes, Facts.st_size};
}

/// What follows \p Prefix, if \p Text starts with it.
static inline const char *after(const char *Prefix, const char *Text) {
  return strncmp(Text, Prefix, strlen(Prefix)) ? NULL : Text + strlen(Prefix);
}

#endif
