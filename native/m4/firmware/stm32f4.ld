/* The memory of the smallest chip in chips.c, the STM32F401xB. The others have all of it too. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 128K
  RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset_handler)

SECTIONS {
  .vectors : {
    KEEP(*(.vectors))
    KEEP(*(.vectors.interrupts))
  } > FLASH

  /* What the firmware rewrites goes here, because only the first four sectors are small. */
  .storage : { *(SORT_BY_ALIGNMENT(.storage)) } > FLASH

  .text : {
    *(.text .text.* .rodata .rodata.*)
    . = ALIGN(4);
  } > FLASH

  /* The stack comes first, so that overflowing it faults instead of overwriting data. */
  .stack (NOLOAD) : {
    . += 16K;
    stack_top = .;
  } > RAM

  .data : ALIGN(4) {
    data_start = .;
    *(.ram_code .data .data.*)
    . = ALIGN(4);
    data_end = .;
  } > RAM AT > FLASH
  data_image = LOADADDR(.data);

  .bss (NOLOAD) : {
    bss_start = .;
    *(.bss .bss.* COMMON)
    . = ALIGN(4);
    bss_end = .;
  } > RAM

  /DISCARD/ : { *(.ARM.exidx* .comment) }
}
