# The C library with all that it needs inside, as an engine's plugin must be. It has a preset for
# each platform, and its target `dist` leaves the library and the licenses in the folder dist/.
cmake_minimum_required(VERSION 3.25)
project(goap_plugin LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(BUILD_SHARED_LIBS OFF)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

include(${root}/cmake/exact_arithmetic.cmake)
goap_exact_arithmetic_flags(exact)
add_compile_options(${exact})
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(CMAKE_SYSTEM_NAME MATCHES "Linux|Android")
  add_compile_options(-ffunction-sections -fdata-sections)
  add_link_options(-static-libstdc++ $<$<PLATFORM_ID:Linux>:-static-libgcc> LINKER:--gc-sections
    LINKER:--no-undefined)
elseif(MINGW)
  add_link_options(-static)
endif()
if(ANDROID)
  # Google Play requires it.
  add_link_options(LINKER:-z,max-page-size=16384)
endif()

if(GOAP_BUILD_TESTS)
  enable_testing()
  # Tests would take far longer to optimize than to run. The library is the one that ships.
  set(GOAP_PROGRAM_FLAGS -O0)
  if(MINGW)
    set(GOAP_PROGRAM_FLAGS -Og)  # See exact_arithmetic.cmake.
  endif()
  set(GOAP_BUILD_TOOLS ON)
endif()

include(sources.cmake)

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_subdirectory(${root} goap)

# Engines look for the plain name, and do not follow links.
set_property(TARGET goap_c PROPERTY SOVERSION)
set_property(TARGET goap_c PROPERTY VERSION)
if(WIN32)
  set_target_properties(goap_c PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${goap_BINARY_DIR}/bin)
endif()

include(dist.cmake)
