find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(HDF5 1.10 REQUIRED COMPONENTS C)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(nacre_dependencies INTERFACE)
target_link_libraries(nacre_dependencies INTERFACE
  Threads::Threads fmt::fmt Eigen3::Eigen HDF5::HDF5 nlohmann_json::nlohmann_json)
