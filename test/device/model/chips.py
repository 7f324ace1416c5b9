"""ST's limits for each chip, at 2.7 to 3.6 V and without over-drive.

They come from ST's sources, not from the firmware's table. The device headers (cmsis_device_f4)
give the PLL's ranges, the wait states and which chips have an RNG. Its HAL gives the device ids
(stm32f4xx_ll_system.h), the buses' limits (stm32f4xx_hal_rcc.c) and the voltage scales
(stm32f4xx_hal_pwr_ex.h). The F429 and F446 are held to the F407's lower bus limits, and each chip
has the memory of its smallest part.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Chip:
    idcode: int
    flash_kb: int
    ram_kb: int
    # The fastest core clock for each value of bits 15 and 14 of PWR_CR. Others are reserved.
    scale_mhz: dict[int, int]
    scale_at_reset: int
    apb_mhz: tuple[int, int]
    # The fastest core clock for 0, 1, 2... wait states.
    wait_state_mhz: tuple[int, ...] = (30, 60, 90, 120, 150, 180)
    least_vco_mhz: int = 100
    least_n: int = 50
    has_rng: bool = False
    has_prefetch: bool = True
    cpuid: int = 0x410F_C241


F401 = Chip(0x1000_6433, 384, 96, {1: 60, 2: 84}, 2, (42, 84), least_vco_mhz=192, least_n=192)
F411 = Chip(0x1000_6431, 256, 128, {1: 64, 2: 84, 3: 100}, 2, (50, 100), (30, 64, 90, 100))
F407 = Chip(0x1007_6413, 512, 128, {0: 144, 1: 168}, 1, (42, 84), has_rng=True)
F429 = Chip(0x2001_6419, 512, 192, {1: 120, 2: 144, 3: 168}, 3, (42, 84), has_rng=True)

CHIPS = {
    "F401xB": replace(F401, idcode=0x1000_6423, flash_kb=128, ram_kb=64),
    "F401xE": F401,
    "F405": replace(F407, idcode=0x100F_6413),
    "F407": F407,
    # By ES0182, revision A has the F2's id, and its prefetch does not work.
    "F407A": replace(F407, idcode=0x2000_6411, has_prefetch=False),
    "F411": F411,
    "F429": F429,
    "F446": replace(F429, idcode=0x1000_6421, flash_kb=256, ram_kb=128, has_rng=False),
    # An F412's id. Nothing is known of its limits, so it may not leave 16 MHz.
    "unknown": Chip(0x1000_6441, 128, 64, {2: 16}, 2, (16, 16)),
    # The same goes for an F2, which has a Cortex-M3.
    "F2": Chip(0x2000_6411, 128, 64, {2: 16}, 2, (16, 16), cpuid=0x412F_C230),
}
