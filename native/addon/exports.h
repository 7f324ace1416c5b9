/* The parts of the addon. Each offers only what this CPU and this system can run. */
#ifndef AIGIS_ADDON_EXPORTS_H
#define AIGIS_ADDON_EXPORTS_H

#include "arguments.h"
#include "cpu.h"

void export_kems(Napi::Object exports, cpu_features cpu);
void export_ciphers(Napi::Object exports, cpu_features cpu);
void export_system(Napi::Object exports);
/* Gives a runner of the ciphers its member `chunks`. */
void offer_chunks(Napi::Object runner, uintptr_t features);

/* JavaScript can neither see nor change `data`. */
template <Napi::Function::Callback body>
void offer(Napi::Object exports, const char *name, const void *data = nullptr) {
  exports.Set(name, Napi::Function::New<body>(exports.Env(), name, const_cast<void *>(data)));
}

#endif
