#define WIDE(kernel) kernel##_vaes
#include "wide_gcm.h"
