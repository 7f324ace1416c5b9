/* The registers that the firmware uses, named as in RM0090 and the ARMv7-M manual. */
#ifndef FIRMWARE_REGISTERS_H
#define FIRMWARE_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

#define RCC_CR REGISTER(0x40023800)
#define RCC_PLLCFGR REGISTER(0x40023804)
#define RCC_CFGR REGISTER(0x40023808)
#define RCC_AHB1ENR REGISTER(0x40023830)
#define RCC_AHB2ENR REGISTER(0x40023834)
#define RCC_APB1ENR REGISTER(0x40023840)
enum { CR_HSION = 1 << 0, CR_PLLON = 1 << 24, CR_PLLRDY = 1 << 25 };
enum { PLLCFGR_FIELDS = 0x0f437fff }; /* the factors, and the source: 0 is the internal one */
#define PLLCFGR_FACTORS(m, n, p, q) ((m) | (n) << 6 | ((p) / 2 - 1) << 16 | (q) << 24)
enum { CFGR_SW = 3, CFGR_SW_PLL = 2, CFGR_SWS = 3 << 2, CFGR_SWS_HSI = 0, CFGR_SWS_PLL = 2 << 2 };
#define CFGR_PRESCALERS(apb1, apb2) ((apb1) << 10 | (apb2) << 13)
enum { AHB1ENR_GPIOA = 1 << 0, AHB2ENR_RNG = 1 << 6 };
enum { APB1ENR_USART2 = 1 << 17, APB1ENR_PWR = 1 << 28 };

#define PWR_CR REGISTER(0x40007000)
#define PWR_CSR REGISTER(0x40007004)
enum { CR_VOS_SHIFT = 14, CR_VOS = 3 << CR_VOS_SHIFT, CSR_VOSRDY = 1 << 14 };

#define FLASH_ACR REGISTER(0x40023c00)
#define FLASH_KEYR REGISTER(0x40023c04)
#define FLASH_SR REGISTER(0x40023c0c)
#define FLASH_CR REGISTER(0x40023c10)
enum { ACR_LATENCY = 15, ACR_PRFTEN = 1 << 8, ACR_ICEN = 1 << 9 };
enum { ACR_DCEN = 1 << 10, ACR_DCRST = 1 << 12 };
#define FLASH_KEY_1 0x45670123u
#define FLASH_KEY_2 0xcdef89abu
enum { SR_FLASH_ERRORS = 0xf2, SR_BSY = 1 << 16 };
enum { CR_PG = 1 << 0, CR_SER = 1 << 1, CR_SNB_SHIFT = 3, CR_PSIZE_WORD = 2 << 8 };
enum { CR_STRT = 1 << 16, FLASH_START = 0x08000000 };
#define CR_LOCK (1u << 31)

#define GPIOA_MODER REGISTER(0x40020000)
#define GPIOA_PUPDR REGISTER(0x4002000c)
#define GPIOA_IDR REGISTER(0x40020010)
#define GPIOA_AFRL REGISTER(0x40020020)
enum { MODER_ALTERNATE = 2, PUPDR_UP = 1, PUPDR_DOWN = 2, AF_USART2 = 7 };

#define USART2_SR REGISTER(0x40004400)
#define USART2_DR REGISTER(0x40004404)
#define USART2_BRR REGISTER(0x40004408)
#define USART2_CR1 REGISTER(0x4000440c)
enum { SR_ORE = 1 << 3, SR_RXNE = 1 << 5, SR_TXE = 1 << 7 };
enum { CR1_RE = 1 << 2, CR1_TE = 1 << 3, CR1_RXNEIE = 1 << 5, CR1_UE = 1 << 13 };
enum { USART2_IRQ = 38 };

#define RNG_CR REGISTER(0x50060800)
#define RNG_SR REGISTER(0x50060804)
#define RNG_DR REGISTER(0x50060808)
enum { CR_RNGEN = 1 << 2 };
enum { SR_DRDY = 1 << 0, SR_CECS = 1 << 1, SR_SECS = 1 << 2, SR_CEIS = 1 << 5, SR_SEIS = 1 << 6 };

#define DWT_CTRL REGISTER(0xe0001000)
#define DWT_CYCCNT REGISTER(0xe0001004)
#define SYST_CSR REGISTER(0xe000e010)
#define SYST_RVR REGISTER(0xe000e014)
#define SYST_CVR REGISTER(0xe000e018)
#define NVIC_ISER(irq) REGISTER(0xe000e100 + (irq) / 32 * 4)
#define SCB_CPUID REGISTER(0xe000ed00)
#define SCB_AIRCR REGISTER(0xe000ed0c)
#define DEMCR REGISTER(0xe000edfc)
#define DBGMCU_IDCODE REGISTER(0xe0042000)
enum {
  CTRL_CYCCNTENA = 1,
  CSR_TICK_FROM_CORE = 7, /* ENABLE, TICKINT and CLKSOURCE */
  CPUID_PARTNO = 0xfff << 4,
  PARTNO_CORTEX_M4 = 0xc24 << 4,
  AIRCR_RESET = 0x05fa0004,
  DEMCR_TRCENA = 1 << 24,
  IDCODE_DEV_ID = 0xfff
};

/* Waits for `*status & mask` to equal `value`, and gives up after about 100 ms at 16 MHz. The PLL
 * locks in 0.3 ms, and a byte takes 87 us. A part that is broken, or not emulated, never answers.
 */
static inline bool wait_for(volatile uint32_t *status, uint32_t mask, uint32_t value) {
  for (uint32_t tries = 200000; tries > 0; tries--)
    if ((*status & mask) == value) return true;
  return false;
}

/* A peripheral ignores accesses for two bus cycles after its clock starts. Reading back waits. */
static inline void enable_clock(volatile uint32_t *enable, uint32_t bit) {
  *enable |= bit;
  (void)*enable;
}

/* Sets a pin's field in a GPIO register, and keeps the rest: PA13 and PA14 are the debug port. */
static inline void set_pin(volatile uint32_t *fields, unsigned width, unsigned pin,
                           uint32_t value) {
  const uint32_t mask = (1u << width) - 1;
  *fields = (*fields & ~(mask << width * pin)) | value << width * pin;
}

#endif
