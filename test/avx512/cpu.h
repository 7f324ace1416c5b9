/* Comes before every file of an emulated program, which then finds a CPU with AVX-512. */
#define IS_EMULATED(feature)                                                                       \
  (!__builtin_strncmp(feature, "avx512", 6) || !__builtin_strcmp(feature, "gfni") ||               \
   !__builtin_strcmp(feature, "vaes") || !__builtin_strcmp(feature, "vpclmulqdq"))
#define __builtin_cpu_supports(feature) (IS_EMULATED(feature) || __builtin_cpu_supports(feature))

/* The kernels use these two only to clear AVX-512's own registers, and here there are none. */
__asm__(".macro vpxord a, b, c\n.endm\n"
        ".macro kxorw a, b, c\n.endm");
