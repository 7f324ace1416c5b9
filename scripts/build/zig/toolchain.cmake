# Compiles CMakeLists.txt with zig. scripts/build/prebuild.ts sets the variables that start with ZIG.
# The system's name only chooses CMake's own habits, and these suit zig for every target.
set(CMAKE_SYSTEM_NAME Linux)

# `zig c++` must never link, since it would first spend minutes building libc++. So CMake skips its
# trial programs, and `zig cc` links, with runtime.cc in the library's place.
set(CMAKE_C_COMPILER ${ZIG} cc ${ZIG_TARGET_FLAGS} -c)
set(CMAKE_CXX_COMPILER ${ZIG} c++ ${ZIG_TARGET_FLAGS} -c)
set(CMAKE_C_COMPILER_FORCED ON)
set(CMAKE_CXX_COMPILER_FORCED ON)
set(RUNTIME_SOURCES ${CMAKE_CURRENT_LIST_DIR}/runtime.cc)
list(JOIN ZIG_TARGET_FLAGS " " target)
set(CMAKE_CXX_CREATE_SHARED_LIBRARY
  "\"${ZIG}\" cc ${target} -O3 -shared -s <OBJECTS> ${ZIG_LINK_FLAGS} -o <TARGET>")
