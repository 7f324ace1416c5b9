#include "chips.h"

#include <stddef.h>

#include "registers.h"

/* The F405 and F407 have one bit for the regulator's scale, and the others two. */
enum { ONE_BIT_SCALE_1 = 1, SCALE_2 = 2, SCALE_1 = 3 };

/* The limits are ST's, from its device headers and stm32f4xx_hal_rcc.c, for a supply of 2.7 to
 * 3.6 V. Dividing by q must give at most 48 MHz. The F429 and F446 could reach 180 MHz, but only in
 * over-drive.
 *
 *   chip        core   APB1   APB2, in MHz
 *   F401          84     42     84
 *   F411         100     50    100
 *   the others   168     42     84 */
static const chip CHIPS[] = {
    /* id,  {VCO, p, q, APB1, APB2, wait states}, scale, RNG, prefetch */
    {0x423, {336, 4, 7, 2, 1, 2}, SCALE_2, false, true},         /* F401xB, F401xC */
    {0x433, {336, 4, 7, 2, 1, 2}, SCALE_2, false, true},         /* F401xD, F401xE */
    {0x431, {400, 4, 9, 2, 1, 3}, SCALE_1, false, true},         /* F411 */
    {0x413, {336, 2, 7, 4, 2, 5}, ONE_BIT_SCALE_1, true, true},  /* F405, F407, F415, F417 */
    {0x419, {336, 2, 7, 4, 2, 5}, SCALE_1, true, true},          /* F427, F429, F437, F439 */
    {0x421, {336, 2, 7, 4, 2, 5}, SCALE_1, false, true},         /* F446 */
    {0x411, {336, 2, 7, 4, 2, 5}, ONE_BIT_SCALE_1, true, false}, /* F405, F407, revision A */
};

const speed BENCHMARK_SPEED = {192, 8, 4, 1, 1, 0};

/* Revision A of the F405 and F407 reports the F2's id (ES0182), but an F2 has a Cortex-M3. */
const chip *this_chip(void) {
  if ((SCB_CPUID & CPUID_PARTNO) != PARTNO_CORTEX_M4) return NULL;
  const uint32_t device_id = DBGMCU_IDCODE & IDCODE_DEV_ID;
  for (size_t i = 0; i < sizeof CHIPS / sizeof *CHIPS; i++)
    if (CHIPS[i].device_id == device_id) return &CHIPS[i];
  return NULL;
}
