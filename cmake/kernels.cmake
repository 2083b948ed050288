# Compiles each *_kernels.cpp once for every instruction set of src/core/instruction_set.hpp.
set(nacre_instruction_sets baseline)
set(nacre_flags_baseline "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND nacre_instruction_sets avx2 avx512)
  set(nacre_flags_avx2 -mavx2 -mfma)
  set(nacre_flags_avx512 -mavx2 -mfma -mavx512f -mavx512dq -mavx512vl -mavx512bw)
endif()

function(nacre_add_kernels target)
  if(NOT ARGN)
    return()
  endif()
  foreach(isa IN LISTS nacre_instruction_sets)
    add_library(nacre_${isa} OBJECT ${ARGN})
    target_include_directories(nacre_${isa} PRIVATE include src)
    target_compile_definitions(nacre_${isa} PRIVATE NACRE_ISA=${isa})
    # Optimised in every build type: a shared inline function left out of line could be
    # chosen by the linker for callers on a processor without these instructions.
    target_compile_options(nacre_${isa} PRIVATE -O2 -ffp-contract=fast ${nacre_flags_${isa}})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:nacre_${isa}>)
  endforeach()
endfunction()
