# make                         sensor.bin, for one board
# make run                     the sensor in QEMU, against server.mjs
# make flash                   a new sensor.bin, through an ST-LINK
# make serve PORT=/dev/ttyACM0 server.mjs, for a board on that port

CC = arm-none-eabi-gcc
CFLAGS = -mcpu=cortex-m4 -mthumb -O2 -Wall -Wextra -ffunction-sections -fdata-sections -Iboard -Ilib
LDFLAGS = -Tboard/stm32f4.ld -nostartfiles --specs=nano.specs -Wl,--gc-sections
SOURCES = $(wildcard *.c *.S board/*.c) lib/libaigis-m4.a

# Every image gets a new seed, so none is ever up to date. Each holds secrets, hence the umask.
.PHONY: sensor.bin sensor.elf emulator.elf run flash serve clean
.NOTPARALLEL:

sensor.bin: sensor.elf
	umask 077 && arm-none-eabi-objcopy -O binary $< $@

emulator.elf: CFLAGS += -DEMULATOR -Temulator.ld

sensor.elf emulator.elf:
	umask 077 && head -c 32 /dev/urandom > first-seed && \
	$(CC) $(CFLAGS) $(SOURCES) $(LDFLAGS) -o $@; status=$$?; rm -f first-seed; exit $$status

run: emulator.elf
	node run.mjs $<

flash: sensor.bin
	st-flash --reset write $< 0x8000000
	rm sensor.bin sensor.elf

serve:
	node run.mjs $(or $(PORT),$(error Name the board's port, as in: make serve PORT=/dev/ttyACM0))

clean:
	rm -f sensor.bin sensor.elf emulator.elf
