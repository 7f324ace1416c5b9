/* For seed.c: two erased sectors, and the seed that make has just drawn for this image. */
.section .storage, "a"
.global slots, first_seed

.balign 16384
slots:
  .fill 2 * 16384, 1, 0xff
first_seed:
  .incbin "first-seed", 0, 32
