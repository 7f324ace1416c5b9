#include "arena.h"

arena_layout wasm_arena;

EXPORT("arena_base") void *wasm_arena_base(void) { return &wasm_arena; }

EXPORT("arena_offset") size_t wasm_arena_offset(unsigned region) { return arena_offset(region); }
