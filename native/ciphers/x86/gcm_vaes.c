#define WIDE(kernel) kernel##_vaes
#define NARROW(kernel, at_one_row) kernel##_##at_one_row
#include "wide_gcm.h"
