/* All that <napi.h> needs of the C++ library, so that a prebuilt addon depends on libc alone. */
#include <stdlib.h>

void *operator new[](size_t size) {
  void *memory = malloc(size);
  if (!memory) abort();
  return memory;
}

void operator delete[](void *memory) noexcept { free(memory); }
void operator delete(void *memory) noexcept { free(memory); }
void operator delete(void *memory, size_t) noexcept { free(memory); }

#ifdef _WIN32
#include <windows.h>

/* N-API is imported from "node.exe". In a program of another name, such as Electron, Windows would
 * take it from some other Node on the PATH, which would crash. Refusing leaves WebAssembly. */
extern "C" BOOL WINAPI DllMain(HINSTANCE, DWORD, LPVOID) {
  return GetModuleHandleW(L"node.exe") == GetModuleHandleW(nullptr);
}
#endif
