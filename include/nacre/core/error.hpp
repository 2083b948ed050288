#pragma once

#include <stdexcept>

namespace nacre {

/// Base of all that the library throws. A failed increment is a returned status, not an exception.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A deck, model, option or result file that cannot be used as it is.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A file could not be written.
class WriteError : public Error {
 public:
  using Error::Error;
};

}  // namespace nacre
