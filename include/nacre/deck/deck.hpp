#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "nacre/model/model.hpp"

namespace nacre {

/// An Abaqus-style input deck that has been read and validated.
class Deck {
 public:
  /// Throws `InputError` with the file, the line, the cause and, where there is one, the likely fix.
  explicit Deck(const std::filesystem::path& file);
  Deck(Deck&&) noexcept;
  Deck& operator=(Deck&&) noexcept;
  ~Deck();

  [[nodiscard]] const Model& model() const;
  /// Each text starts with "file:line: ".
  [[nodiscard]] const std::vector<Notice>& notices() const;

  /// The message for a fault that was found in `model()` later, with the line that defines that part.
  [[nodiscard]] std::string explain(const ModelError& error) const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace nacre
