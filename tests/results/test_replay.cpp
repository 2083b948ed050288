// A kill at a random moment seldom falls between the two writes whose order matters. So this test records
// every write of a run, and opens the file as a kill would have left it before, within and after each.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <string_view>

#include "results/hdf5_read.hpp"
#include "results/partial_file.hpp"
#include "results/sample.hpp"

namespace {

struct Write {
  off_t offset = 0;
  std::string bytes{};
  off_t file_size = 0;  ///< just before it, which shows each reservation and truncation
  int committed = 0;    ///< the calls of `commit` that had returned
};

/// Collects the writes for as long as it lives.
struct Recording {
  static inline Recording* current = nullptr;

  Recording() { current = this; }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { current = nullptr; }

  std::vector<Write> writes;
  int committed = 0;
};

}  // namespace

// HDF5 writes through this function alone, and the program's definition takes the place of the C library's.
extern "C" ssize_t pwrite(int descriptor, const void* bytes, std::size_t count, off_t offset) {
  Recording* recording = Recording::current;
  struct stat status {};
  if (recording != nullptr && ::fstat(descriptor, &status) == 0) {
    recording->writes.push_back(
        {offset, {static_cast<const char*>(bytes), count}, status.st_size, recording->committed});
  }
  return ::syscall(SYS_pwrite64, descriptor, bytes, count, offset);
}

namespace nacre::sample {
namespace {

constexpr int frames_per_chunk = 5;  // all that the model foretells
constexpr off_t page_bytes = 4096;   // the kernel can end a killed process's write at any page

// An extensible array keeps 4 chunks in its index block and the next 240 in data blocks of 16, 32, 32, 32,
// 64 and 64. These chunks start the index, the first two data blocks and the first super block.
// At chunk 64, HDF5's default index, a B-tree, would split.
constexpr std::array growth_chunks{0, 4, 20, 64, 244};
constexpr int frames = frames_per_chunk * growth_chunks.back() + 2;

bool is_examined(int frame) {
  const auto starts = [&](int chunk) { return frame == frames_per_chunk * chunk; };
  return frame < 3 || frame == frames || std::ranges::any_of(growth_chunks, starts);
}

/// The writes of a whole run, and how many of them created the file. Each frame is a history sample too.
std::pair<std::vector<Write>, std::size_t> record_run(const std::filesystem::path& file) {
  Model model = strip(2, frames_per_chunk);
  for (Step& step : model.steps) {
    step.frame_variables = {"U", "V", "A", "RF", "MISES"};
    step.history = {{.nodes = {4, 1}, .variables = {"VT"}}};
  }
  Recording run;
  ResultWriter writer(file, model, Policy::standard);
  const std::size_t creation = run.writes.size();
  for (; run.committed < frames; ++run.committed) {
    State state(model, run.committed);
    const std::array mises{0.5, 1.0 + run.committed};
    state.frame.section_fields[1][static_cast<std::size_t>(Field::mises) - nodal_field_count] = {mises, 1};
    writer.record(state.frame, true);
    writer.commit(state.frame);
  }
  writer.finish();
  return {run.writes, creation};
}

void check_history(const ResultFile& file, int committed) {
  const ResultContents& contents = file.contents();
  const auto last_of = [&](const auto& samples) {
    const auto count = static_cast<int>(samples.size());
    REQUIRE((count == committed || count == committed + 1));
    return count - 1;
  };
  for (int k = last_of(contents.energy_history); k >= 0; k -= 3 * frames_per_chunk + 1) {
    CHECK(contents.energy_history[k].instant.time == increment(k).time);
    CHECK(contents.energy_history[k].energies.strain == increment(k).energies.strain);
  }
  const std::vector<Instant>& samples = contents.histories.at(0).samples;
  for (int k = last_of(samples); k >= 0; k -= 3 * frames_per_chunk + 1) {
    CHECK(samples[k].increment == increment(k).number);
    const std::vector<Point> v = field(6, k, 2);
    CHECK(file.read_sample(0, {Field::velocity, Location::nodes}, k) ==
          std::vector{v[4][0], v[4][1], v[4][2], v[1][0], v[1][1], v[1][2]});
  }
}

/// The second element's stress is one more than the frame's number, so its peak says how far the table got.
void check_stresses(const ResultFile& file) {
  const std::vector<Increment>& kept = file.contents().frames;
  if (kept.empty()) return;
  const FieldKey key{Field::mises, Location::elements};
  const auto count = static_cast<double>(kept.size());
  CHECK(file.read(key, kept.size() - 1, 0, 2) == std::vector{0.5, count});
  const std::vector<FieldPeak>& peaks = file.contents().steps[kept.back().step - 1].peaks;
  REQUIRE(peaks.size() == nodal_field_count + 1);
  CHECK(peaks.back().key == key);
  CHECK((peaks.back().value == count || peaks.back().value == count + 1));
  CHECK(peaks.back().time == increment(static_cast<int>(peaks.back().value) - 1).time);
  CHECK(peaks.back().label == 11);
}

/// The frame that was being committed may count or not. Each earlier one must.
void check_killed_file(const std::filesystem::path& name, int committed) {
  const ResultFile file(name);
  const auto count = static_cast<int>(file.contents().frames.size());
  REQUIRE((count == committed || count == committed + 1));
  check_frames(file, count, 3 * frames_per_chunk + 1);  // reaches into every block of the index
  check_history(file, committed);
  check_stresses(file);
  CHECK((!file.contents().complete || count == frames));

  const hdf5::Handle root(H5Fopen(name.c_str(), H5F_ACC_RDONLY, hdf5::unlocked_file_access()));
  const auto vtk_times = static_cast<int>(hdf5::Dataset(root, "/VTKHDF/Steps/Values").shape().rows);
  CHECK(vtk_times >= committed);
  CHECK(vtk_times <= count);  // more would overrun a buffer in VTK's reader
}

TEST_CASE("a kill before, within or after any write loses no committed frame, sample or peak") {
  const Folder folder;
  const auto [writes, creation] = record_run(folder / "a.vtkhdf");
  REQUIRE(writes.size() > creation + frames);

  const auto name = folder / "killed.vtkhdf";
  const Descriptor killed(::open(name.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  for (std::size_t i = 0; i < writes.size(); ++i) {
    const Write& write = writes[i];
    INFO("write ", i, " of frame ", write.committed);
    const bool examined = i >= creation && is_examined(write.committed);
    if (::lseek(killed.get(), 0, SEEK_END) != write.file_size) {
      REQUIRE(::ftruncate(killed.get(), write.file_size) == 0);
      if (examined) check_killed_file(name, write.committed);
    }
    off_t offset = write.offset;
    for (std::string_view rest = write.bytes; !rest.empty();) {
      const auto page = rest.substr(0, static_cast<std::size_t>(page_bytes - offset % page_bytes));
      REQUIRE(::pwrite(killed.get(), page.data(), page.size(), offset) == std::ssize(page));
      if (examined) check_killed_file(name, write.committed);
      offset += std::ssize(page);
      rest.remove_prefix(page.size());
    }
  }
  // The recording missed nothing.
  const std::string whole = read_file(folder / "a.vtkhdf");
  CHECK(read_file(name).starts_with(whole));
}

}  // namespace
}  // namespace nacre::sample
