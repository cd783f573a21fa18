// SPDX-License-Identifier: MIT
// Stands in for a Pi's pins and for three MCP23017 on I2C bus 1, under the kernel's real gpio and i2c-dev.
// The files in /sys/module/stand_in/parameters/ are the hands.

#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/sched/signal.h>

#define CHIPS 3
#define FIRST_ADDRESS 0x20
#define REGISTERS 0x16
#define IODIR 0x00
#define GPPU 0x0c
#define GPIO 0x12

static unsigned long pressed;       // a bit for each of the Pi's pins that a button grounds
static unsigned int grounded[CHIPS]; // the same for each expander's switches
static bool hang;                   // the next transfer ends only when its process is killed
module_param(pressed, ulong, 0644);
module_param_array(grounded, uint, NULL, 0644);
module_param(hang, bool, 0644);

static unsigned long outputs, levels;

static int pin_get(struct gpio_chip *chip, unsigned int pin)
{
	return test_bit(pin, &outputs) ? test_bit(pin, &levels) : !test_bit(pin, &pressed);
}

static void pin_set(struct gpio_chip *chip, unsigned int pin, int level)
{
	assign_bit(pin, &levels, level);
}

static int pin_input(struct gpio_chip *chip, unsigned int pin)
{
	clear_bit(pin, &outputs);
	return 0;
}

static int pin_output(struct gpio_chip *chip, unsigned int pin, int level)
{
	set_bit(pin, &outputs);
	pin_set(chip, pin, level);
	return 0;
}

static struct gpio_chip header = {
	.label = "pinctrl-bcm2835", .owner = THIS_MODULE, .base = -1, .ngpio = 54,
	.get = pin_get, .set = pin_set, .direction_input = pin_input, .direction_output = pin_output,
};

static struct { u8 registers[REGISTERS], pointer; } chips[CHIPS];

// An input without its pull-up reads low, so a driver that forgets to set the chip up sees nonsense.
static u8 read_register(int chip, u8 at)
{
	int port = at - GPIO;

	if (port != 0 && port != 1)
		return chips[chip].registers[at];
	return chips[chip].registers[GPPU + port] & ~(grounded[chip] >> 8 * port);
}

static void exchange(int chip, struct i2c_msg *message)
{
	u8 *pointer = &chips[chip].pointer;
	int n = 0;

	if (!(message->flags & I2C_M_RD) && message->len)
		*pointer = message->buf[n++] % REGISTERS;
	for (; n < message->len; n++, *pointer = (*pointer + 1) % REGISTERS) {
		if (message->flags & I2C_M_RD)
			message->buf[n] = read_register(chip, *pointer);
		else
			chips[chip].registers[*pointer] = message->buf[n];
	}
}

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	int n;

	while (hang && !signal_pending(current))
		msleep_interruptible(100);
	hang = false;
	for (n = 0; n < count; n++) {
		unsigned int chip = messages[n].addr - FIRST_ADDRESS;

		if (chip >= CHIPS)
			return -EREMOTEIO;
		exchange(chip, &messages[n]);
	}
	return count;
}

static u32 abilities(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .owner = THIS_MODULE, .algo = &algorithm, .name = "stand-in", .nr = 1 };

static int __init start(void)
{
	int chip;

	for (chip = 0; chip < CHIPS; chip++)
		chips[chip].registers[IODIR] = chips[chip].registers[IODIR + 1] = 0xff;
	return gpiochip_add_data(&header, NULL) ?: i2c_add_numbered_adapter(&bus);
}

module_init(start);
MODULE_LICENSE("Dual MIT/GPL");
