cmake_minimum_required(VERSION 3.25)
project(nacre VERSION 0.1.0 DESCRIPTION "Nonlinear dynamics of shells" LANGUAGES C CXX)

option(NACRE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NACRE_WERROR "Treat compiler warnings as errors" OFF)
option(NACRE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -fno-math-errno -fno-trapping-math -fopenmp-simd)
if(NACRE_WERROR)
  add_compile_options(-Werror)
endif()
if(NACRE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/dependencies.cmake)
include(cmake/kernels.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^/]*$|_kernels\\.cpp$")
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS src/*_kernels.cpp)

add_library(nacre STATIC ${library_sources})
add_library(nacre::nacre ALIAS nacre)
target_compile_features(nacre PUBLIC cxx_std_20)
target_include_directories(nacre PUBLIC include PRIVATE src)
target_link_libraries(nacre PRIVATE nacre_dependencies)
set_source_files_properties(src/core/version.cpp PROPERTIES COMPILE_DEFINITIONS NACRE_VERSION="${PROJECT_VERSION}")
nacre_add_kernels(nacre ${kernel_sources})

# What the program, the verification suite and the tests link: the library with its private headers.
add_library(nacre_internal INTERFACE)
target_include_directories(nacre_internal INTERFACE src .)
target_link_libraries(nacre_internal INTERFACE nacre nacre_dependencies)

file(GLOB verification_sources CONFIGURE_DEPENDS verification/*.cpp)
add_library(nacre_verification STATIC ${verification_sources})
target_link_libraries(nacre_verification PUBLIC nacre_internal)
set_property(SOURCE verification/environment.cpp PROPERTY COMPILE_DEFINITIONS
  NACRE_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  NACRE_BUILD="$<CONFIG>$<$<BOOL:${NACRE_SANITIZE}>: with sanitizers>")

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
if(cli_sources)
  add_executable(nacre_program ${cli_sources})
  set_target_properties(nacre_program PROPERTIES OUTPUT_NAME nacre)
  target_link_libraries(nacre_program PRIVATE nacre_verification CLI11::CLI11)
endif()

if(NACRE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
