#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "allocations.hpp"
#include "results/hdf5_read.hpp"
#include "results/sample.hpp"

namespace nacre::sample {
namespace {

namespace fs = std::filesystem;
using doctest::Contains;

/// While it lives, a write past this size fails as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit lowered{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &lowered);
  }
  ~FileSizeLimit() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST_CASE("frames read back exactly, whether they share chunks or not") {
  const Folder folder;
  for (const auto& [squares, frames] : {std::pair{1, 5}, {20, 600}, {700, 30}, {6000, 6}}) {
    write(folder / "a.vtkhdf", strip(squares, frames), frames);
    const ResultFile file(folder / "a.vtkhdf");
    CHECK(file.contents().complete);
    check_frames(file, frames);
    CHECK_FALSE(fs::exists(folder / "a.partial.vtkhdf"));
  }
}

TEST_CASE("there may be more frames than the steps foretell, or none") {
  const Folder folder;
  for (const int frames : {0, 40}) {
    write(folder / "a.vtkhdf", strip(2), frames);
    check_frames(ResultFile(folder / "a.vtkhdf"), frames);
  }
}

TEST_CASE("VTK's times increase where two frames share a time") {
  const Folder folder;
  write(folder / "a.vtkhdf", strip(2), 5);
  const hdf5::Handle file(H5Fopen((folder / "a.vtkhdf").c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
  CHECK(hdf5::Dataset(file, "frames/time").read_list<double>() == std::vector{0.0, 0.25, 0.5, 0.5, 0.75});
  CHECK(hdf5::Dataset(file, "VTKHDF/Steps/Values").read_list<double>() ==
        std::vector{0.0, 0.25, 0.5, std::nextafter(0.5, 1.0), 0.75});
}

TEST_CASE("a title too long for an object header and many steps are kept") {
  const Folder folder;
  Model model = strip(2);
  model.title.assign(200'000, 'x');
  model.steps.resize(100, model.steps[0]);
  write(folder / "a.vtkhdf", model, 5);
  const ResultFile file(folder / "a.vtkhdf");
  CHECK(file.contents().title == model.title);
  CHECK(file.contents().steps.size() == 100);
}

TEST_CASE("the file has superblock 2, pages and append-only chunk indexes") {
  const Folder folder;
  write(folder / "a.vtkhdf", strip(2), 5);
  const hdf5::Handle file(H5Fopen((folder / "a.vtkhdf").c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
  H5F_info2_t info{};
  hdf5::check(H5Fget_info2(file, &info));
  CHECK(info.super.version == 2);
  H5F_fspace_strategy_t strategy{};
  hdf5::check(
      H5Pget_file_space_strategy(hdf5::Handle(H5Fget_create_plist(file)), &strategy, nullptr, nullptr));
  CHECK(strategy == H5F_FSPACE_STRATEGY_PAGE);
  for (const char* path : {"VTKHDF/PointData/U", "VTKHDF/Steps/Values", "frames/gates", "frames/step"}) {
    H5D_chunk_index_t index{};
    hdf5::check(H5Dget_chunk_index_type(hdf5::Dataset(file, path), &index));
    CHECK(index == H5D_CHUNK_IDX_EARRAY);
  }
}

TEST_CASE("record and commit allocate nothing, and may come from another thread") {
  const Folder folder;
  Model model = strip(3000, 8);
  model.steps[1].history = {{.nodes = {0, 1, 2}, .variables = {"U"}}};
  ResultWriter writer(folder / "a.vtkhdf", model, Policy::standard);
  CHECK(allocations() > 0);
  std::size_t in_commits = 0;
  std::thread([&] {
    for (int k = 0; k < 8; ++k) {
      const State state(model, k);
      const std::size_t before = allocations();
      writer.record(state.frame, k == 2 || k == 7);
      writer.commit(state.frame);
      in_commits += allocations() - before;
    }
  }).join();
  writer.finish();
  CHECK(in_commits == 0);
  check_frames(ResultFile(folder / "a.vtkhdf"), 8);
}

TEST_CASE("an unfinished run keeps its frames and every earlier file") {
  const Folder folder;
  const Model model = strip(2);
  save(folder / "a.vtkhdf", "earlier result");
  for (const int frames : {1, 2, 3}) {
    ResultWriter writer(folder / "a.vtkhdf", model, Policy::standard);
    CHECK(writer.partial_file() == folder / "a.partial.vtkhdf");
    CHECK(writer.notices().size() == (frames == 1 ? 0 : 1));
    commit(writer, model, frames);
  }
  CHECK(read_file(folder / "a.vtkhdf") == "earlier result");
  check_frames(ResultFile(folder / "a.partial.1.vtkhdf"), 1);
  check_frames(ResultFile(folder / "a.partial.2.vtkhdf"), 2);
  const ResultFile last(folder / "a.partial.vtkhdf");
  check_frames(last, 3);
  CHECK_FALSE(last.contents().complete);
}

TEST_CASE("a killed run keeps its frames") {
  const Folder folder;
  const Model model = strip(700, 30);
  const pid_t child = ::fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    ResultWriter writer(folder / "a.vtkhdf", model, Policy::standard);
    commit(writer, model, 17);
    std::raise(SIGKILL);
  }
  int status = 0;
  ::waitpid(child, &status, 0);
  CHECK(WTERMSIG(status) == SIGKILL);
  const ResultFile file(folder / "a.partial.vtkhdf");
  CHECK_FALSE(file.contents().complete);
  check_frames(file, 17);
}

TEST_CASE("samples are committed in batches, with no frame and before the step ends") {
  const Folder folder;
  Model model = strip(5000, 60);
  model.steps[1].history = {{.interval = 2, .nodes = {7}, .variables = {"RT"}}};
  ResultWriter writer(folder / "a.vtkhdf", model, Policy::standard);
  for (int k = 3; k < 34; ++k) writer.record(State(model, k).frame, false);
  // HDF5 would show this process what it has cached.
  fs::copy_file(writer.partial_file(), folder / "killed.vtkhdf");
  const ResultFile file(folder / "killed.vtkhdf");
  const std::vector<Instant>& samples = file.contents().histories.at(0).samples;
  REQUIRE(samples.size() >= 10);
  CHECK(samples.size() == file.contents().energy_history.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    CHECK(samples[i].increment == 2 * i);
    const Point expected = field(8, 3 + 2 * static_cast<int>(i), 6)[7];
    CHECK(std::ranges::equal(file.read_sample(0, {Field::reaction_force, Location::nodes}, i), expected));
  }
  CHECK(file.contents().steps[1].peaks.size() == nodal_field_count);
}

TEST_CASE("a live run stops a second one of the same name") {
  const Folder folder;
  const Model model = strip(2);
  ResultWriter first(folder / "a.vtkhdf", model, Policy::standard);
  commit(first, model, 5);
  CHECK_THROWS_WITH_AS(ResultWriter(folder / "a.vtkhdf", model, Policy::standard), Contains("in use"),
                       WriteError);
  first.finish();
  check_frames(ResultFile(folder / "a.vtkhdf"), 5);
  CHECK_THROWS_AS(first.commit(State(model, 5).frame), WriteError);
}

TEST_CASE("another file under the partial name is never published") {
  const Folder folder;
  ResultWriter writer(folder / "a.vtkhdf", strip(2), Policy::standard);
  save(folder / "a.partial.vtkhdf", "of another run");
  CHECK_THROWS_WITH_AS(writer.finish(), Contains("moved or deleted"), WriteError);
  CHECK_FALSE(fs::exists(folder / "a.vtkhdf"));
}

TEST_CASE("a name that cannot be a result is refused at once") {
  const Folder folder;
  fs::create_directory(folder / "folder");
  REQUIRE(::mkfifo((folder / "pipe").c_str(), 0600) == 0);
  for (const char* name : {"folder", "pipe", "missing/a.vtkhdf", ""}) {
    CHECK_THROWS_AS(ResultWriter(folder / name, strip(2), Policy::standard), WriteError);
  }
}

TEST_CASE("a frame of the wrong size is refused and changes nothing") {
  const Folder folder;
  const Model model = strip(2);
  ResultWriter writer(folder / "a.vtkhdf", model, Policy::standard);
  CHECK_THROWS_AS(writer.commit(State(strip(1), 0).frame), WriteError);
  commit(writer, model, 2);
  writer.finish();
  check_frames(ResultFile(folder / "a.vtkhdf"), 2);
}

TEST_CASE("running out of room loses no committed frame") {
  const Model model = strip(700, 40);
  for (rlim_t limit = 3'600'000; limit < 11'000'000; limit += 1'234'567) {
    const Folder folder;
    int committed = 0;
    std::string message;
    try {
      const FileSizeLimit lowered(limit);
      ResultWriter writer(folder / "a.vtkhdf", model, Policy::standard);
      for (; committed < 40; ++committed) writer.commit(State(model, committed).frame);
    } catch (const WriteError& error) {
      message = error.what();
    }
    CHECK(Contains("File too large").checkWith(message.c_str()));
    CHECK(committed > 0);
    check_frames(ResultFile(folder / "a.partial.vtkhdf"), committed);
  }
}

TEST_CASE("no room for the model leaves no file") {
  const Folder folder;
  const auto create = [&] {
    const FileSizeLimit lowered(5000);
    const ResultWriter writer(folder / "a.vtkhdf", strip(2), Policy::standard);
  };
  CHECK_THROWS_AS(create(), WriteError);
  CHECK(fs::is_empty(folder / ""));
}

}  // namespace
}  // namespace nacre::sample
