# Builds CMakeLists.txt with zig, for x64 Linux systems other than this one.
# ZIG is the program, and ZIG_TARGET a triple such as x86_64-linux-gnu.2.17.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)

# `zig c++` must never link, since it would first spend minutes building libc++. So it always gets
# -c, CMake skips its trial programs, and `zig cc` links, with runtime.cc in the library's place.
set(CMAKE_C_COMPILER ${ZIG} cc -target ${ZIG_TARGET} -mcpu=baseline -c)
set(CMAKE_CXX_COMPILER ${ZIG} c++ -target ${ZIG_TARGET} -mcpu=baseline -c)
set(CMAKE_C_COMPILER_FORCED ON)
set(CMAKE_CXX_COMPILER_FORCED ON)
# Hiding all else keeps those operators apart from the ones in Node.
set(ONLY_NAPI "\"-Wl,--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map\"")
set(CMAKE_CXX_CREATE_SHARED_MODULE
  "\"${ZIG}\" cc -target ${ZIG_TARGET} -shared -s -O3 -Wl,--gc-sections ${ONLY_NAPI} -o <TARGET> <OBJECTS>")
