/* Two calls of Linux's that Node makes slowly, or not at all. */
#include "exports.h"

#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* By number, because glibc 2.17 has no wrapper. A signal can cut a request over 256 bytes short. */
static bool os_random(uint8_t *out, size_t length) {
  while (length > 0) {
    const long got = syscall(SYS_getrandom, out, length, 0);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) return false;
    out += got;
    length -= static_cast<size_t>(got);
  }
  return true;
}

/* (descriptor, path): gives a name to a file that was opened with O_TMPFILE. Returns 0 or errno. */
static Napi::Value link_descriptor(const Napi::CallbackInfo &info) {
  uint32_t descriptor;
  /* A longer path is cut at a character, and so to no less than PATH_MAX, which Linux refuses. */
  char from[32], to[PATH_MAX + 4];
  size_t length;
  if (!read_number(info[0], &descriptor) ||
      napi_get_value_string_utf8(info.Env(), info[1], to, sizeof to, &length) != napi_ok ||
      strlen(to) != length)
    return refuse(info.Env(), "Expected a file descriptor and a path");
  snprintf(from, sizeof from, "/proc/self/fd/%u", descriptor);
  const bool linked = linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW) == 0;
  return Napi::Number::New(info.Env(), linked ? 0 : errno);
}
#else
static bool os_random(uint8_t *, size_t) { return false; }
#endif

static Napi::Value fill_random(const Napi::CallbackInfo &info) {
  Bytes view;
  if (!read_unshared(info[0], &view)) return refuse(info.Env(), "Expected a Uint8Array");
  return Napi::Boolean::New(info.Env(), os_random(view.data, view.length));
}

void export_system(Napi::Object exports) {
  offer<fill_random>(exports, "fillRandom");
#ifdef __linux__
  offer<link_descriptor>(exports, "linkDescriptor");
#endif
}
