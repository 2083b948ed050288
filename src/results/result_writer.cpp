#include "results/result_writer.hpp"

#include <fmt/core.h>

#include <chrono>
#include <optional>
#include <tuple>

#include "nacre/core/version.hpp"
#include "results/format.hpp"
#include "results/frame_layout.hpp"
#include "results/hdf5_write.hpp"
#include "results/model_layout.hpp"
#include "results/partial_file.hpp"

namespace nacre {
namespace {

using hdf5::check;
using hdf5::Handle;
using Clock = std::chrono::steady_clock;

constexpr hsize_t page_bytes = 4096;
constexpr std::uint64_t spare_bytes = 1 << 20;  // for headers, indexes and the padding of pages
constexpr std::uint64_t write_back_bytes = 2 << 20;
constexpr auto sync_interval = std::chrono::seconds(1);

/// Created under the default version bounds, the file gets superblock 2, which has no "open for write"
/// mark for a kill to leave behind. Under the 1.10 bounds its datasets then get append-only chunk
/// indexes. Paging keeps each piece of metadata within one page, so that a kill cannot tear it.
Handle create_hdf5_file(const std::filesystem::path& path) {
  const Handle creation(H5Pcreate(H5P_FILE_CREATE));
  check(H5Pset_file_space_strategy(creation, H5F_FSPACE_STRATEGY_PAGE, false, 1));
  check(H5Pset_file_space_page_size(creation, page_bytes));
  hdf5::set_group_properties(creation);
  // Tracking the order is what gives the root group the newer header, which has a checksum.
  check(H5Pset_attr_creation_order(creation, H5P_CRT_ORDER_TRACKED));
  check(H5Pset_link_creation_order(creation, H5P_CRT_ORDER_TRACKED));
  Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation, hdf5::unlocked_file_access()));
  check(H5Fset_libver_bounds(file, H5F_LIBVER_V110, H5F_LIBVER_V110));
  return file;
}

}  // namespace

struct ResultWriter::File {
  struct Objects {
    Handle file;
    Handle complete;
    std::optional<FrameLayout> frames;
  };

  explicit File(const std::filesystem::path& name) : partial(name) {}

  /// Runs HDF5 calls. If one fails, the objects are never closed: closing writes what HDF5 has cached,
  /// and that would spoil the committed frames.
  template <class Calls>
  void guard(Calls calls) {
    if (!objects) throw WriteError(fmt::format("cannot write {}: it is closed", partial.path().string()));
    try {
      const hdf5::Silence silence;
      calls();
    } catch (const hdf5::Failure& failure) {
      std::ignore = objects.release();
      throw WriteError(fmt::format("cannot write {}: {}", partial.path().string(), failure.what()));
    }
  }

  void create(const Model& model, Policy policy) {
    // Once before HDF5 has the file, so that it never meets a full disk, and again after it has emptied it.
    const std::uint64_t bytes = model_bytes_bound(model) + spare_bytes;
    partial.reserve(0, bytes);
    objects->file = create_hdf5_file(partial.path());
    partial.lock();
    partial.reserve(0, bytes);

    const hid_t root = objects->file;
    hdf5::write_attribute(root, "format_version", result_format::version);
    hdf5::write_attribute(root, "program", "nacre");
    hdf5::write_attribute(root, "program_version", version());
    hdf5::write_attribute(root, "policy", result_format::name_of(policy));
    objects->complete = hdf5::write_attribute(root, "complete", std::int64_t{0});
    write_model(root, model);
    objects->frames.emplace(root, model);
    flush();
  }

  void commit(const Frame& frame) {
    FrameLayout& frames = objects->frames.value();
    partial.reserve(end_of_data(), frames.bytes_of_next_chunks() + spare_bytes);

    // The order of the flushes guards against a kill; the syncs keep that order through a power cut.
    const bool syncing = Clock::now() - last_sync >= sync_interval;
    frames.append(frame);
    flush();
    if (syncing) partial.sync();
    frames.count_frame();
    flush();
    if (syncing) partial.sync();
    frames.append_vtk_time(frame.increment.time);
    flush();

    dirty_bytes += frame.fields.size() * frame.fields[0].size_bytes();
    if (syncing) {
      last_sync = Clock::now();
      dirty_bytes = 0;
    } else if (dirty_bytes >= write_back_bytes) {
      partial.start_write_back();
      dirty_bytes = 0;
    }
  }

  void mark_complete() {
    const std::int64_t yes = 1;
    check(H5Awrite(objects->complete, hdf5::type_of<std::int64_t>(), &yes));
    flush();
  }

  void close() {
    partial.trim(end_of_data());
    objects->frames.reset();
    objects->complete = {};
    check(H5Fclose(objects->file.release()));
    objects.reset();
  }

  void flush() const { check(H5Fflush(objects->file, H5F_SCOPE_LOCAL)); }

  [[nodiscard]] std::uint64_t end_of_data() const {
    haddr_t end = 0;
    check(H5Fget_eoa(objects->file, &end));
    return end;
  }

  PartialFile partial;
  std::unique_ptr<Objects> objects = std::make_unique<Objects>();
  std::size_t nodes = 0;
  Clock::time_point last_sync = Clock::now();
  std::uint64_t dirty_bytes = 0;
};

ResultWriter::ResultWriter(const std::filesystem::path& file, const Model& model, Policy policy)
    : file_(std::make_unique<File>(file)) {
  file_->nodes = model.nodes.size();
  try {
    file_->guard([&] { file_->create(model, policy); });
  } catch (...) {
    file_->partial.remove();
    throw;
  }
}

ResultWriter::~ResultWriter() {
  if (!file_->objects) return;
  try {
    file_->guard([&] { file_->close(); });
    file_->partial.sync();
  } catch (const Error&) {
    // Every committed frame has been flushed already.
  }
}

const std::vector<Notice>& ResultWriter::notices() const {
  return file_->partial.notices();
}

const std::filesystem::path& ResultWriter::partial_file() const {
  return file_->partial.path();
}

void ResultWriter::commit(const Frame& frame) {
  for (const auto& field : frame.fields) {
    if (field.size() != file_->nodes)
      throw WriteError("a frame needs one value of every field for each node");
  }
  file_->guard([&] { file_->commit(frame); });
}

void ResultWriter::finish() {
  file_->guard([&] {
    file_->mark_complete();
    file_->close();
  });
  file_->partial.publish();
}

}  // namespace nacre
