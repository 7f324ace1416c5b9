/* A loop over registers has to be unrolled whole, so that its indices become constants. */
#ifndef AIGIS_UNROLL_H
#define AIGIS_UNROLL_H

#define ALWAYS_INLINE inline __attribute__((always_inline))
/* For a function with a large frame, which must not become part of its caller's. */
#define NEVER_INLINE __attribute__((noinline))

#ifdef __clang__
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("GCC unroll 32")
#endif

#endif
