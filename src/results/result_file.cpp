#include "nacre/results/result_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <system_error>

#include "nacre/core/version.hpp"
#include "results/contents.hpp"
#include "results/format.hpp"
#include "results/hdf5_read.hpp"
#include "results/partial_file.hpp"

namespace nacre {
namespace {

namespace fs = std::filesystem;
using hdf5::Dataset;
using hdf5::Failure;
using hdf5::Handle;
using hdf5::read_attribute;
using hdf5::read_text_attribute;

/// Turns a failure of HDF5 into the library's error.
template <class Calls>
void reading(const fs::path& file, Calls calls) {
  try {
    const hdf5::Silence silence;
    calls();
  } catch (const Failure& failure) {
    throw InputError(fmt::format("{} is damaged: {}", file.string(), failure.what()));
  }
}

void require_readable(const fs::path& file) {
  const Descriptor descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  const std::error_code cause(errno, std::generic_category());
  std::error_code ignored;
  if (descriptor.get() < 0) {
    std::string text = fmt::format("cannot read {}: {}", file.string(), cause.message());
    if (const fs::path partial = partial_name_of(file); fs::exists(partial, ignored)) {
      text += fmt::format(". A run that has not finished keeps its frames in {}", partial.string());
    }
    throw InputError(text);
  }
  if (!fs::is_regular_file(file, ignored)) {
    throw InputError(fmt::format("cannot read {}: it is not a regular file", file.string()));
  }
}

Handle open_result(const fs::path& file) {
  require_readable(file);
  if (hdf5::check(H5Fis_hdf5(file.c_str())) == 0) {
    throw InputError(fmt::format("{} is not a nacre result: it is not an HDF5 file", file.string()));
  }
  Handle root(H5Fopen(file.c_str(), H5F_ACC_RDONLY, hdf5::unlocked_file_access()));
  const auto has = [&](const char* name) { return hdf5::has_attribute(root, name); };
  if (!has("format_version") || !has("program") || read_text_attribute(root, "program") != "nacre") {
    throw InputError(fmt::format("{} is an HDF5 file, but not a nacre result", file.string()));
  }
  const auto format = read_attribute<std::int64_t>(root, "format_version");
  if (format < 1) throw Failure("format_version is not positive");
  if (format > result_format::version) {
    throw InputError(fmt::format("{} has format version {}, and nacre {} reads up to {}. Use a newer nacre",
                                 file.string(), format, version(), result_format::version));
  }
  return root;
}

std::string samples_path(std::size_t history, FieldKey key) {
  return fmt::format("/history/{}/{}", history + 1, name_of(key));
}

}  // namespace

struct ResultFile::File {
  void open(const std::string& name, FieldKey key, hsize_t rows) {
    fields.try_emplace(name, root, name)
        .first->second.require({rows, component_names(key.field, contents.plies).size()});
  }

  [[nodiscard]] const Dataset& field(const std::string& name) const {
    const auto found = fields.find(name);
    if (found == fields.end()) throw InputError(fmt::format("{} has no field {}", path.string(), name));
    return found->second;
  }

  [[nodiscard]] std::vector<double> read(const std::string& name, hsize_t first_row, hsize_t rows) const {
    const Dataset& dataset = field(name);
    const hdf5::Shape block{rows, dataset.shape().columns};
    std::vector<double> values(block.size());
    reading(path, [&] { dataset.read(first_row, block, hdf5::type_of<double>(), values.data()); });
    return values;
  }

  fs::path path;
  Handle root;
  ResultContents contents;
  std::map<std::string, Dataset> fields;  ///< by path
};

ResultFile::ResultFile(const fs::path& file) : file_(std::make_unique<File>()) {
  file_->path = file;
  reading(file, [&] {
    file_->root = open_result(file);
    const ResultContents& contents = file_->contents = read_contents(file_->root);
    FieldKeys keys;
    for (const ResultStep& step : contents.steps) keys = joined(keys, step.frame_fields);
    for (const FieldKey key : keys)
      file_->open(result_format::frames_path(key), key,
                  contents.frames.size() * labels_at(contents, key.location).size());
    for (std::size_t i = 0; i < contents.histories.size(); ++i) {
      const History& history = contents.histories[i];
      for (const FieldKey key : history.fields)
        file_->open(samples_path(i, key), key,
                    history.samples.size() * members_at(history, key.location).size());
    }
  });
}

ResultFile::ResultFile(ResultFile&&) noexcept = default;
ResultFile& ResultFile::operator=(ResultFile&&) noexcept = default;
ResultFile::~ResultFile() = default;

const ResultContents& ResultFile::contents() const {
  return file_->contents;
}

void ResultFile::read(Field field, std::size_t frame, std::span<Point> values, Index first_node) const {
  if (!is_vector(field)) throw InputError(fmt::format("the field {} is not a vector", name_of(field)));
  const std::vector<double> rows =
      read({field, Location::nodes}, frame, first_node, static_cast<Index>(values.size()));
  for (std::size_t i = 0; i < values.size(); ++i) std::copy_n(&rows[3 * i], 3, values[i].begin());
}

std::vector<double> ResultFile::read(FieldKey key, std::size_t frame, Index first, Index count) const {
  const std::size_t items = labels_at(contents(), key.location).size();
  if (frame >= contents().frames.size()) {
    throw InputError(fmt::format("{} has no frame {}", file_->path.string(), frame));
  }
  if (first < 0 || count < 0 || static_cast<std::size_t>(first) + count > items) {
    throw InputError(fmt::format("{} has only {} {}", file_->path.string(), items, name_of(key.location)));
  }
  return file_->read(result_format::frames_path(key), frame * items + first, count);
}

std::vector<double> ResultFile::read_sample(std::size_t history, FieldKey key, std::size_t sample) const {
  const std::vector<History>& histories = contents().histories;
  if (history >= histories.size() || sample >= histories[history].samples.size()) {
    throw InputError(fmt::format("{} has no sample {} of history {}", file_->path.string(), sample, history));
  }
  const std::size_t rows = members_at(histories[history], key.location).size();
  return file_->read(samples_path(history, key), sample * rows, rows);
}

}  // namespace nacre
