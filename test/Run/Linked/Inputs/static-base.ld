PHDRS { text PT_LOAD FLAGS(7); writable PT_LOAD FLAGS(6); }
SECTIONS {
  . = 0x10000;
  .start : { *(.start) } :text
  .text ALIGN(16) : { code = .; *(.text* .rodata*) code_end = .; . = ALIGN(16); code_copy = .; . += 4096; }
  .data ALIGN(4096) : { data = .; *(.data* .bss*) . = data + 1024; data_copy = .; . += 1024; } :writable
  /DISCARD/ : { *(.ARM.exidx*) }
}
