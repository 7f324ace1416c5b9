# The Node addon, which cmake-js builds: for this machine, and with zig for the tarball.
cmake_minimum_required(VERSION 3.16)
project(aigis C CXX)

# The binding is compiled as one unit, since <napi.h> takes seconds to read. Nothing else is.
file(GLOB binding CONFIGURE_DEPENDS native/addon/*.cc)
add_library(aigis SHARED ${binding} ${CMAKE_JS_SRC})
set_target_properties(aigis PROPERTIES PREFIX "" SUFFIX ".node" UNITY_BUILD ON)
target_include_directories(aigis PRIVATE native ${PROJECT_BINARY_DIR})
target_include_directories(aigis SYSTEM PRIVATE ${CMAKE_JS_INC})
target_link_libraries(aigis PRIVATE ${CMAKE_JS_LIB})
# The last keeps a worker that is being terminated from aborting the process.
target_compile_definitions(aigis PRIVATE
  NAPI_VERSION=8 NAPI_DISABLE_CPP_EXCEPTIONS NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
target_compile_options(aigis PRIVATE
  $<$<COMPILE_LANGUAGE:C>:-std=c11>
  "$<$<COMPILE_LANGUAGE:CXX>:-std=c++17;-fno-exceptions;-fno-rtti;-fvisibility-inlines-hidden>"
  -Wall -Wextra
  # Only on request, since a newer compiler's new warning must not cost a user the addon.
  $<$<BOOL:${AIGIS_WERROR}>:-Werror>)

function(add_sources files flags)
  target_sources(aigis PRIVATE ${files})
  set_source_files_properties(${files} PROPERTIES
    COMPILE_OPTIONS "${flags}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

add_sources("${RUNTIME_SOURCES}" "")

# The C and its flags come from scripts/build/backends.ts, which the tests share. CMake asks
# again when that table changes, or when a source comes or goes.
execute_process(
  COMMAND node --import tsx scripts/build/cmake-sources.ts ${PROJECT_BINARY_DIR} ${NODE_ARCH} ${ZIG}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "The sources could not be listed. Run `npm ci` first.")
endif()
include(${PROJECT_BINARY_DIR}/sources.cmake)
file(GLOB_RECURSE watched CONFIGURE_DEPENDS native/*.c)
file(GLOB tables scripts/build/*.ts)
set_directory_properties(PROPERTIES CMAKE_CONFIGURE_DEPENDS "${tables}")
