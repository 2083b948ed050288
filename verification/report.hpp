#pragma once

#include <filesystem>

#include "verification/suite.hpp"

namespace nacre::verification {

/// Makes the folder if need be. Throws `WriteError`.
void make_report_folder(const std::filesystem::path& folder);

/// Writes report.json, as schemas/report.schema.json describes it, and the plots that it names.
/// Throws `WriteError`.
void write_report(std::span<const Outcome> outcomes, const std::filesystem::path& folder);

}  // namespace nacre::verification
