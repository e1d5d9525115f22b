// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A plugin for qemu that lists each run of straight code on the standard error:
// its address, its length in steps, and how often it was entered.

#define _POSIX_C_SOURCE 200809L
#include "qemu-plugin.h"
#include <stdio.h>
#include <stdlib.h>

int qemu_plugin_version = 1;
static struct Run {
  uint64_t Address, Length, Count;
  struct Run *Earlier;
} *Latest;

static void onTranslation(uint64_t Plugin, struct qemu_plugin_tb *Block) {
  struct Run *New = malloc(sizeof *New);
  *New = (struct Run){qemu_plugin_tb_vaddr(Block),
                      qemu_plugin_tb_n_insns(Block), 0, Latest};
  Latest = New;
  qemu_plugin_register_vcpu_tb_exec_inline(Block, QEMU_PLUGIN_INLINE_ADD_U64,
                                           &New->Count, 1);
}

static void onExit(uint64_t Plugin, void *Unused) {
  for (struct Run *R = Latest; R; R = R->Earlier)
    dprintf(2, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", R->Address, R->Length,
            R->Count);
}

int qemu_plugin_install(uint64_t Plugin, const void *Guest, int Argc,
                        char **Argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(Plugin, onTranslation);
  qemu_plugin_register_atexit_cb(Plugin, onExit, NULL);
  return 0;
}
