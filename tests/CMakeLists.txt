find_package(doctest REQUIRED)

add_library(test_main OBJECT main.cpp allocations.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest nacre_internal nacre_verification)
target_include_directories(test_main PUBLIC .)
target_compile_definitions(test_main PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS NACRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One test program for each folder of C++ sources.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
foreach(source IN LISTS test_sources)
  cmake_path(GET source PARENT_PATH module)
  if(NOT TARGET test_${module})
    add_executable(test_${module})
    target_link_libraries(test_${module} PRIVATE test_main)
    target_compile_options(test_${module} PRIVATE -O1)
    add_test(NAME ${module} COMMAND test_${module})
  endif()
  target_sources(test_${module} PRIVATE ${source})
endforeach()

# The verification suite, on each instruction set that this processor runs.
foreach(isa IN LISTS nacre_instruction_sets)
  add_test(NAME verify.${isa} COMMAND nacre_program verify)
  set_tests_properties(verify.${isa} PROPERTIES
    ENVIRONMENT NACRE_ISA=${isa} SKIP_REGULAR_EXPRESSION "but this processor runs only")
endforeach()
add_test(NAME verify.benchmarks COMMAND nacre_program verify benchmarks)

# One test for each folder of Python tests. Debian's h5py, jsonschema and pytest belong to Debian's interpreter.
set(NACRE_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that runs the end-to-end tests")
file(GLOB python_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
list(TRANSFORM python_folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES python_folders)
foreach(folder IN LISTS python_folders)
  add_test(NAME ${folder}.py COMMAND ${NACRE_PYTHON} -B -m pytest -q -rs tests/${folder}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder}.py PROPERTIES ENVIRONMENT NACRE_PROGRAM=$<TARGET_FILE:nacre_program>)
endforeach()
