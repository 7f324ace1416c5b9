/* Compile it with -DONLY=AIGIS_ENC_768, or the like. */
#include "aigis.h"

#define LINK_ONLY_EXPANDED(kem) AIGIS_LINK_ONLY(kem)
LINK_ONLY_EXPANDED(ONLY);
