find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Spectra 1.0 REQUIRED)
find_package(HDF5 1.10 REQUIRED COMPONENTS C)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(nacre_dependencies INTERFACE)
target_link_libraries(nacre_dependencies INTERFACE
  Threads::Threads fmt::fmt Eigen3::Eigen Spectra::Spectra HDF5::HDF5 nlohmann_json::nlohmann_json)

# SuiteSparse 5 has no CMake package. OpenBLAS and CHOLMOD's OpenMP run time are linked by name, because
# the library holds both to one thread.
find_path(SUITESPARSE_INCLUDE_DIR cholmod.h PATH_SUFFIXES suitesparse REQUIRED)
find_library(CHOLMOD_LIBRARY cholmod REQUIRED)
find_library(UMFPACK_LIBRARY umfpack REQUIRED)
find_library(SPQR_LIBRARY spqr REQUIRED)
find_library(OPENBLAS_LIBRARY openblas REQUIRED)
target_include_directories(nacre_dependencies SYSTEM INTERFACE ${SUITESPARSE_INCLUDE_DIR})
target_link_libraries(nacre_dependencies INTERFACE
  ${SPQR_LIBRARY} ${CHOLMOD_LIBRARY} ${UMFPACK_LIBRARY} ${OPENBLAS_LIBRARY} gomp)
