#include "results/result_writer.hpp"

#include <fmt/core.h>

#include <chrono>
#include <optional>
#include <tuple>

#include "nacre/core/version.hpp"
#include "results/format.hpp"
#include "results/frame_layout.hpp"
#include "results/hdf5_write.hpp"
#include "results/history_layout.hpp"
#include "results/model_layout.hpp"
#include "results/partial_file.hpp"
#include "results/peak_table.hpp"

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
    std::optional<HistoryLayout> history;
    std::optional<PeakTable> peaks;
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
    objects->history.emplace(root, model);
    objects->peaks.emplace(root, model);
    flush();
  }

  /// The order of the flushes guards against a kill; the syncs keep that order through a power cut.
  template <class Part, class... Rows>
  void commit_part(Part& part, const Rows&... rows) {
    const std::uint64_t bytes = part.bytes_of_next_chunks();
    partial.reserve(end_of_data(), bytes + spare_bytes);
    const bool syncing = Clock::now() - last_sync >= sync_interval;
    part.append(rows...);
    objects->peaks->write();
    flush();
    if (syncing) partial.sync();
    part.count();
    flush();

    dirty_bytes += bytes;
    if (syncing) {
      partial.sync();
      last_sync = Clock::now();
      dirty_bytes = 0;
    } else if (dirty_bytes >= write_back_bytes) {
      partial.start_write_back();
      dirty_bytes = 0;
    }
  }

  void commit(const Frame& frame) {
    if (!objects->frames->fits(frame)) throw WriteError("a frame's field does not have the model's size");
    commit_part(*objects->frames, frame);
    objects->frames->append_vtk_time(frame.increment);
    flush();
  }

  void record(const Frame& state, bool ends_step) {
    objects->peaks->track(state);
    objects->history->sample(state, ends_step);
    if (ends_step || objects->history->is_full()) commit_history();
  }

  void commit_history() {
    if (!objects->history->is_empty()) commit_part(*objects->history);
  }

  void trim() {
    objects->frames->trim();
    flush();
  }

  void mark_complete() {
    const std::int64_t yes = 1;
    check(H5Awrite(objects->complete, hdf5::type_of<std::int64_t>(), &yes));
    flush();
  }

  void close() {
    partial.trim(end_of_data());
    objects->frames.reset();
    objects->history.reset();
    objects->peaks.reset();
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
  Clock::time_point last_sync = Clock::now();
  std::uint64_t dirty_bytes = 0;
};

ResultWriter::ResultWriter(const std::filesystem::path& file, const Model& model, Policy policy)
    : file_(std::make_unique<File>(file)) {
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
    file_->guard([&] {
      file_->trim();
      file_->close();
    });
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

void ResultWriter::record(const Frame& state, bool ends_step) {
  file_->guard([&] { file_->record(state, ends_step); });
}

void ResultWriter::commit_history() {
  file_->guard([&] { file_->commit_history(); });
}

void ResultWriter::commit(const Frame& frame) {
  file_->guard([&] { file_->commit(frame); });
}

void ResultWriter::finish() {
  file_->guard([&] {
    file_->commit_history();
    file_->trim();
    file_->mark_complete();
    file_->close();
  });
  file_->partial.publish();
}

}  // namespace nacre
