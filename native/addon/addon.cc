/* The Node addon. It has no state: each thread's JavaScript owns the memory that it works on. */
#include "exports.h"

static Napi::Object describe(Napi::Env env, cpu_features cpu) {
  Napi::Object features = Napi::Object::New(env);
#define DESCRIBE(feature) features.Set(#feature, cpu.feature);
  CPU_FEATURES(DESCRIBE)
  return features;
}

static Napi::Object start(Napi::Env env, Napi::Object exports) {
  const cpu_features cpu = detect_cpu();
  exports.Set("cpu", describe(env, cpu));
  export_kems(exports, cpu);
  export_ciphers(exports, cpu);
  export_system(exports);
  return exports;
}

NODE_API_MODULE(aigis, start)
