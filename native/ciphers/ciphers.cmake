# The ciphers' part of the addon. scripts/cipher-sources.ts lists the same files for other builds.
set(here ${CMAKE_CURRENT_LIST_DIR})
file(GLOB ciphers CONFIGURE_DEPENDS ${here}/*.c ${here}/modes/*.c ${here}/portable/*.c)
target_sources(aigis PRIVATE native/addon/ciphers.cc ${ciphers})

# A name ends with what its file needs beside AVX2, and kernels.c chooses it only for such a CPU.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  file(GLOB x86 CONFIGURE_DEPENDS ${here}/simd/*.c ${here}/x86/*.c)
  target_sources(aigis PRIVATE ${x86})
  foreach(file ${x86})
    set_property(SOURCE ${file} PROPERTY COMPILE_OPTIONS -mavx2)
    if(file MATCHES "_(aes|pclmul|gfni)\\.c$")
      set_property(SOURCE ${file} APPEND PROPERTY COMPILE_OPTIONS -m${CMAKE_MATCH_1})
    endif()
  endforeach()
endif()
