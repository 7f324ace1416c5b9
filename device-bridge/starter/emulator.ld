/* QEMU cannot write to its flash, so there the seed's sectors lie in spare RAM. */
SECTIONS {
  .storage_in_ram 0x20010000 : { *(.storage) }
}
