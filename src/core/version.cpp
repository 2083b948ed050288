#include "nacre/core/version.hpp"

namespace nacre {

std::string_view version() {
  return NACRE_VERSION;
}

}  // namespace nacre
