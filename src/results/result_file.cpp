#include "nacre/results/result_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "nacre/core/version.hpp"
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
  const auto has = [&](const char* name) { return hdf5::check(H5Aexists(root, name)) > 0; };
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

Handle open_group(hid_t root, const std::string& path) {
  return Handle(H5Gopen2(root, path.c_str(), H5P_DEFAULT));
}

Policy read_policy(hid_t root) {
  const std::string name = read_text_attribute(root, "policy");
  for (const Policy policy : {Policy::standard, Policy::strict}) {
    if (name == result_format::name_of(policy)) return policy;
  }
  throw Failure("the policy is unknown");
}

std::vector<Set> read_sets(hid_t root, const std::string& path, std::int64_t item_count) {
  const std::vector<std::string> names = Dataset(root, path + "/name").read_texts();
  const auto offsets = Dataset(root, path + "/offsets").read<std::int64_t>({names.size() + 1});
  const auto members = Dataset(root, path + "/members").read_list<std::int64_t>();
  const auto is_item = [&](std::int64_t member) { return member >= 0 && member < item_count; };
  if (offsets.front() != 0 || offsets.back() != std::ssize(members) || !std::ranges::is_sorted(offsets) ||
      !std::ranges::all_of(members, is_item)) {
    throw Failure(path + " has an index out of range");
  }
  std::vector<Set> sets;
  for (std::size_t i = 0; i < names.size(); ++i) {
    sets.push_back(
        {.name = names[i], .members = {members.begin() + offsets[i], members.begin() + offsets[i + 1]}});
  }
  return sets;
}

std::vector<ResultStep> read_steps(hid_t root) {
  H5G_info_t info{};
  hdf5::check(H5Gget_info_by_name(root, "steps", &info, H5P_DEFAULT));
  std::vector<ResultStep> steps;
  for (hsize_t number = 1; number <= info.nlinks; ++number) {
    const Handle group = open_group(root, fmt::format("steps/{}", number));
    steps.push_back({.name = read_text_attribute(group, "name"),
                     .procedure = read_text_attribute(group, "procedure"),
                     .nonlinear_geometry = read_attribute<std::int64_t>(group, "nlgeom") != 0,
                     .increment = read_attribute<double>(group, "increment"),
                     .period = read_attribute<double>(group, "period"),
                     .frame_interval = read_attribute<std::int64_t>(group, "frame_interval"),
                     .alpha = read_attribute<double>(group, "alpha"),
                     .beta = read_attribute<double>(group, "beta"),
                     .gamma = read_attribute<double>(group, "gamma")});
  }
  return steps;
}

/// The committed rows of a table whose columns are found by name, since releases may add some.
class Columns {
 public:
  Columns(const Dataset& dataset, hsize_t rows)
      : columns_(hdf5::read_texts_attribute(dataset, "columns")),
        values_(dataset.read<double>({rows, columns_.size()})) {}

  /// Leaves `value` alone if there is no such column.
  void get(std::size_t row, std::string_view column, double& value) const {
    const auto index = static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
    if (index < columns_.size()) value = values_[row * columns_.size() + index];
  }

 private:
  std::vector<std::string> columns_;
  std::vector<double> values_;
};

std::vector<Increment> read_frames(hid_t root, hsize_t count, std::int64_t step_count) {
  const auto times = Dataset(root, "/frames/time").read<double>({count});
  const auto steps = Dataset(root, "/frames/step").read<std::int64_t>({count});
  const auto numbers = Dataset(root, "/frames/increment").read<std::int64_t>({count});
  const Columns energy(Dataset(root, "/frames/energy"), count);
  const Columns gates(Dataset(root, "/frames/gates"), count);

  std::vector<Increment> frames(count);
  for (std::size_t k = 0; k < count; ++k) {
    if (steps[k] < 1 || steps[k] > step_count) throw Failure("/frames/step names a step that the file lacks");
    Increment& frame = frames[k];
    frame = {.step = static_cast<int>(steps[k]), .number = numbers[k], .time = times[k]};
    energy.get(k, "kinetic", frame.energies.kinetic);
    energy.get(k, "strain", frame.energies.strain);
    energy.get(k, "drill", frame.energies.drill);
    energy.get(k, "external_work", frame.energies.external_work);
    for (const GateRule& rule : gate_rules()) gates.get(k, rule.id, frame.gates[rule.gate]);
  }
  return frames;
}

ResultContents read_contents(hid_t root) {
  ResultContents contents;
  contents.format_version = read_attribute<std::int64_t>(root, "format_version");
  contents.program_version = read_text_attribute(root, "program_version");
  contents.policy = read_policy(root);
  contents.complete = read_attribute<std::int64_t>(root, "complete") != 0;
  // Read before the datasets that grow, so that in a live file they have at least these rows.
  const auto committed = read_attribute<std::int64_t>(open_group(root, "VTKHDF/Steps"), "NSteps");
  if (committed < 0) throw Failure("NSteps is negative");

  contents.title = read_text_attribute(open_group(root, "model"), "title");
  contents.node_labels = Dataset(root, "/model/node_labels").read_list<Label>();
  contents.element_labels = Dataset(root, "/model/element_labels").read_list<Label>();
  contents.node_sets = read_sets(root, "/model/node_sets", std::ssize(contents.node_labels));
  contents.element_sets = read_sets(root, "/model/element_sets", std::ssize(contents.element_labels));
  contents.steps = read_steps(root);
  contents.frames = read_frames(root, static_cast<hsize_t>(committed), std::ssize(contents.steps));
  return contents;
}

}  // namespace

struct ResultFile::File {
  fs::path path;
  Handle root;
  ResultContents contents;
  std::vector<Dataset> fields;
};

ResultFile::ResultFile(const fs::path& file) : file_(std::make_unique<File>()) {
  file_->path = file;
  reading(file, [&] {
    file_->root = open_result(file);
    file_->contents = read_contents(file_->root);
    const hdf5::Shape rows{file_->contents.frames.size() * file_->contents.node_labels.size(), 3};
    for (const char* name : result_format::field_names) {
      file_->fields.emplace_back(file_->root, fmt::format("/VTKHDF/PointData/{}", name)).require(rows);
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
  const std::size_t nodes = contents().node_labels.size();
  const auto first = static_cast<std::size_t>(first_node);
  if (frame >= contents().frames.size()) {
    throw InputError(fmt::format("{} has no frame {}", file_->path.string(), frame));
  }
  if (first > nodes || values.size() > nodes - first) {
    throw InputError(fmt::format("{} has only {} nodes", file_->path.string(), nodes));
  }
  reading(file_->path, [&] {
    const Dataset& dataset = file_->fields.at(static_cast<std::size_t>(field));
    dataset.read(frame * nodes + first, {values.size(), 3}, hdf5::type_of<double>(), values.data());
  });
}

}  // namespace nacre
