/* What this CPU can run. A hypervisor traps CPUID, so ask once, when the addon loads.
 * The kernels' tests include this from C. */
#ifndef AIGIS_ADDON_CPU_H
#define AIGIS_ADDON_CPU_H

#include <stdbool.h>

/* By their names in Linux's /proc/cpuinfo. */
#define CPU_FEATURES(X) X(aes) X86_FEATURES(X) ARM_FEATURES(X)
#define ARM_FEATURES(X) X(asimd) X(pmull) X(sha3)
#define X86_FEATURES(X) X(bmi1) X(bmi2) X(adx) X(popcnt) X(pclmulqdq) AVX_FEATURES(X)
#define AVX_FEATURES(X) X(avx2) X(vaes) X(vpclmulqdq) X(gfni) X(avx_vnni) AVX512_FEATURES(X)
#define AVX512_FEATURES(X) X(avx512bw) X(avx512vl) X(avx512ifma) X(avx512vbmi) X(avx512_vbmi2)

#define CPU_MEMBER(feature) bool feature;
typedef struct {
  CPU_FEATURES(CPU_MEMBER)
} cpu_features;

#ifdef __x86_64__
#include <cpuid.h>

/* A CPU may have registers that the operating system does not save. XCR0 has a bit for each. */
enum { AVX_STATE = 0x06, AVX512_STATE = 0xe6 };

/* Some compilers' <cpuid.h> lacks this one. */
enum { AVX_VNNI_BIT = 1 << 4 };

/* XGETBV itself faults unless OSXSAVE is set. */
static inline bool os_saves(unsigned state, unsigned leaf1_ecx) {
  if (!(leaf1_ecx & bit_OSXSAVE) || !(leaf1_ecx & bit_AVX)) return false;
  unsigned low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return (low & state) == state;
}

static inline cpu_features detect_cpu(void) {
  /* A leaf that the CPU lacks stays 0. */
  unsigned unused, leaf1_ecx = 0, leaf7_ebx = 0, leaf7_ecx = 0, leaf7_1_eax = 0;
  __get_cpuid(1, &unused, &unused, &leaf1_ecx, &unused);
  __get_cpuid_count(7, 0, &unused, &leaf7_ebx, &leaf7_ecx, &unused);
  __get_cpuid_count(7, 1, &leaf7_1_eax, &unused, &unused, &unused);
  cpu_features cpu = {};
  cpu.avx2 = (leaf7_ebx & bit_AVX2) && os_saves(AVX_STATE, leaf1_ecx);
  cpu.bmi1 = leaf7_ebx & bit_BMI;
  cpu.bmi2 = leaf7_ebx & bit_BMI2;
  cpu.adx = leaf7_ebx & bit_ADX;
  cpu.popcnt = leaf1_ecx & bit_POPCNT;
  cpu.aes = leaf1_ecx & bit_AES;
  cpu.pclmulqdq = leaf1_ecx & bit_PCLMUL;
  cpu.vaes = cpu.avx2 && (leaf7_ecx & bit_VAES);
  cpu.vpclmulqdq = cpu.avx2 && (leaf7_ecx & bit_VPCLMULQDQ);
  cpu.gfni = leaf7_ecx & bit_GFNI;
  cpu.avx_vnni = cpu.avx2 && (leaf7_1_eax & AVX_VNNI_BIT);
  const bool avx512 = (leaf7_ebx & bit_AVX512F) && os_saves(AVX512_STATE, leaf1_ecx);
  cpu.avx512bw = avx512 && (leaf7_ebx & bit_AVX512BW);
  cpu.avx512vl = avx512 && (leaf7_ebx & bit_AVX512VL);
  cpu.avx512ifma = avx512 && (leaf7_ebx & bit_AVX512IFMA);
  cpu.avx512vbmi = avx512 && (leaf7_ecx & bit_AVX512VBMI);
  cpu.avx512_vbmi2 = avx512 && (leaf7_ecx & bit_AVX512VBMI2);
  return cpu;
}
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

/* The kernel's HWCAP bits, which the headers of an old C library lack. */
enum { ASIMD_BIT = 1 << 1, AES_BIT = 1 << 3, PMULL_BIT = 1 << 4, SHA3_BIT = 1 << 17 };

static inline cpu_features detect_cpu(void) {
  const unsigned long bits = getauxval(AT_HWCAP);
  cpu_features cpu = {};
  cpu.asimd = bits & ASIMD_BIT;
  cpu.aes = bits & AES_BIT;
  cpu.pmull = bits & PMULL_BIT;
  cpu.sha3 = bits & SHA3_BIT;
  return cpu;
}
#else
static inline cpu_features detect_cpu(void) {
  cpu_features cpu = {};
#ifdef __aarch64__
  cpu.asimd = true;
#ifdef __APPLE__ /* Every Mac with an Arm CPU has them all. */
  cpu.aes = cpu.pmull = cpu.sha3 = true;
#endif
#endif
  return cpu;
}
#endif

#endif
