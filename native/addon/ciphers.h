#ifndef AIGIS_ADDON_CIPHERS_H
#define AIGIS_ADDON_CIPHERS_H

#include <napi.h>

#include "cpu.h"

/* `runPortable`, and `runAvx2` and `runAvx512` where this CPU can run them. */
Napi::Object cipher_exports(Napi::Env env, const cpu_features &cpu);

#endif
