#ifndef AIGIS_ADDON_CIPHERS_H
#define AIGIS_ADDON_CIPHERS_H

#include <napi.h>

#include "cpu.h"

/* `runPortable`, and `runAvx2` if this CPU can run it. ts/ciphers/addon-engine.ts calls them. */
Napi::Object cipher_exports(Napi::Env env, const cpu_features &cpu);

#endif
