/* The layout of a bare-metal program, with the symbols that picolibc's start-up code reads.
   It stands in for picolibc's own script, which lld does not take. The defaults are where
   the M profile has code and RAM, and as little RAM as a small board has. */

ENTRY(_start)

MEMORY {
  flash (rx) : ORIGIN = DEFINED(__flash) ? __flash : 0,
               LENGTH = DEFINED(__flash_size) ? __flash_size : 4M
  ram (rw)   : ORIGIN = DEFINED(__ram) ? __ram : 0x20000000,
               LENGTH = DEFINED(__ram_size) ? __ram_size : 16K
}

SECTIONS {
  /* What the core reads at reset comes first. */
  .text : {
    KEEP(*(.text.init.enter)) KEEP(*(.data.init.enter)) KEEP(*(.init .init.*))
    *(.text .text.*)
  } > flash
  .gnu.sgstubs : ALIGN(32) { *(.gnu.sgstubs) } > flash
  .rodata : { *(.rodata .rodata.* .data.rel.ro .data.rel.ro.* .got .got.*) } > flash
  .ARM.extab : { *(.ARM.extab .ARM.extab.* .gcc_except_table .gcc_except_table.*) } > flash
  .ARM.exidx : { __exidx_start = .; *(.ARM.exidx .ARM.exidx.*) __exidx_end = .; } > flash

  /* The linker marks the ends of these itself. */
  .preinit_array : { KEEP(*(.preinit_array)) } > flash
  .init_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*))) KEEP(*(.init_array)) } > flash
  .fini_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*))) KEEP(*(.fini_array)) } > flash

  /* A reset leaves this as it was. */
  .preserve (NOLOAD) : { KEEP(*(.preserve .preserve.* .noinit .noinit.*)) } > ram

  /* One copy fills both of these, and one loop clears the next two. */
  .data : ALIGN(8) { *(.data .data.*) } > ram AT > flash
  .tdata : AT(LOADADDR(.data) + ADDR(.tdata) - ADDR(.data)) ALIGN(MAX(8, ALIGNOF(.tbss))) {
    *(.tdata .tdata.*)
  } > ram
  .tbss (NOLOAD) : { *(.tbss .tbss.*) } > ram
  /* Thread-local zeroes take no addresses, but the first thread's live here. */
  .bss (NOLOAD) : { . = MAX(., ADDR(.tbss) + SIZEOF(.tbss)); *(.bss .bss.* COMMON) } > ram

  .heap (NOLOAD) : ALIGN(8) { __heap_start = .; } > ram
}

__data_start = ADDR(.data);
__data_source = LOADADDR(.data);
__bss_start = ADDR(.tdata) + SIZEOF(.tdata);
__data_size = __bss_start - __data_start;
__bss_size = __heap_start - __bss_start;

__tls_base = ADDR(.tdata);
__tdata_source = LOADADDR(.tdata);
__tdata_size = SIZEOF(.tdata);
__tbss_offset = ADDR(.tbss) - __tls_base;
__tbss_size = SIZEOF(.tbss);
__tls_size = __tbss_offset + __tbss_size;
__tls_align = MAX(ALIGNOF(.tdata), ALIGNOF(.tbss));
__arm32_tls_tcb_offset = MAX(8, __tls_align);

__stack = ORIGIN(ram) + LENGTH(ram);
__heap_end = __stack - (DEFINED(__stack_size) ? __stack_size : 4K);
ASSERT(__heap_start <= __heap_end, "the variables and the stack do not fit in __ram_size")
