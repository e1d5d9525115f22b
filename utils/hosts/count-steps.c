// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A plugin for qemu that prints how many instructions a program ran, or on
// Hexagon how many packets.

#define _POSIX_C_SOURCE 200809L
#include "qemu-plugin.h"
#include <stdio.h>

int qemu_plugin_version = 1;
static uint64_t Total;

static void onTranslation(uint64_t Plugin, struct qemu_plugin_tb *Block) {
  qemu_plugin_register_vcpu_tb_exec_inline(
      Block, QEMU_PLUGIN_INLINE_ADD_U64, &Total, qemu_plugin_tb_n_insns(Block));
}

static void onExit(uint64_t Plugin, void *Unused) {
  dprintf(1, "%" PRIu64 " steps\n", Total);
}

int qemu_plugin_install(uint64_t Plugin, const void *Guest, int Argc,
                        char **Argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(Plugin, onTranslation);
  qemu_plugin_register_atexit_cb(Plugin, onExit, NULL);
  return 0;
}
