#include "results/hdf5_write.hpp"
#include "results/sample.hpp"

namespace nacre::sample {
namespace {

using doctest::Contains;
using hdf5::Handle;

void set_attribute(const std::filesystem::path& file, const char* group, const char* name,
                   std::int64_t value) {
  const Handle root(H5Fopen(file.c_str(), H5F_ACC_RDWR, H5P_DEFAULT));
  const Handle object(H5Gopen2(root, group, H5P_DEFAULT));
  hdf5::check(H5Awrite(Handle(H5Aopen(object, name, H5P_DEFAULT)), H5T_NATIVE_INT64, &value));
}

void check_sample(const ResultFile& file) {
  const ResultContents& contents = file.contents();
  CHECK(contents.title == strip(2).title);
  CHECK(contents.policy == Policy::strict);
  CHECK(contents.complete);
  REQUIRE(contents.node_labels.size() == 6);
  CHECK(contents.node_labels[5] == 4'999'999'965);
  CHECK(contents.element_labels == std::vector<Label>{10, 11});
  REQUIRE(contents.node_sets.size() == 3);
  CHECK(contents.node_sets[0].members == std::vector<Index>{1, 0});
  CHECK(contents.node_sets[1].members.empty());
  CHECK(contents.node_sets[2].name == "A/../B");
  CHECK(contents.element_sets.at(0).name == "FIRST");
  REQUIRE(contents.steps.size() == 2);
  const ResultStep& step = contents.steps[0];
  CHECK(step.name == "Push");
  CHECK(step.nonlinear_geometry);
  CHECK(step.increment == 0.25);
  CHECK(step.period == 0.5);
  CHECK(step.alpha == -0.25);
  CHECK(step.beta == 25.0 / 64);
  CHECK(step.gamma == 0.75);
  CHECK_FALSE(contents.steps[1].nonlinear_geometry);
  check_frames(file, 5);
}

TEST_CASE("what was written is read") {
  const Folder folder;
  write(folder / "a.vtkhdf", strip(2), 5);
  check_sample(ResultFile(folder / "a.vtkhdf"));
}

TEST_CASE("a stored file of format 1 is read") {
  const ResultFile file(NACRE_SOURCE_DIR "/tests/results/format-1.vtkhdf");
  CHECK(file.contents().format_version == 1);
  check_sample(file);
}

TEST_CASE("a range of nodes is read, and one outside the file is refused") {
  const Folder folder;
  write(folder / "a.vtkhdf", strip(2), 5);
  const ResultFile file(folder / "a.vtkhdf");
  std::vector<Point> values(2);
  file.read(Field::velocity, 3, values, 4);
  CHECK(values[1] == field(6, 3, 2)[5]);
  CHECK_THROWS_AS(file.read(Field::velocity, 3, values, 5), InputError);
  CHECK_THROWS_AS(file.read(Field::velocity, 3, values, -1), InputError);
  CHECK_THROWS_AS(file.read(Field::velocity, 5, values), InputError);
}

TEST_CASE("rows past NSteps are ignored, and missing rows are damage") {
  const Folder folder;
  const auto name = folder / "a.vtkhdf";
  write(name, strip(2), 5);
  set_attribute(name, "VTKHDF/Steps", "NSteps", 3);
  check_frames(ResultFile(name), 3);
  for (const std::int64_t count : {6L, -1L, 1L << 60}) {
    set_attribute(name, "VTKHDF/Steps", "NSteps", count);
    CHECK_THROWS_WITH_AS(ResultFile{name}, Contains("is damaged"), InputError);
  }
}

TEST_CASE("a missing, foreign or newer file is named as such") {
  const Folder folder;
  const auto name = folder / "a.vtkhdf";
  CHECK_THROWS_WITH_AS(ResultFile{name}, Contains("No such file"), InputError);
  save(folder / "a.partial.vtkhdf", "");
  CHECK_THROWS_WITH_AS(ResultFile{name}, Contains("a.partial.vtkhdf"), InputError);
  CHECK_THROWS_WITH_AS(ResultFile{folder / ""}, Contains("not a regular file"), InputError);
  for (const char* text : {"", "*HEADING\n"}) {
    save(name, text);
    CHECK_THROWS_WITH_AS(ResultFile{name}, Contains("not an HDF5 file"), InputError);
  }
  hdf5::check(H5Fclose(H5Fcreate(name.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)));
  CHECK_THROWS_WITH_AS(ResultFile{name}, Contains("not a nacre result"), InputError);
  write(name, strip(2), 5);
  set_attribute(name, "/", "format_version", 999);
  CHECK_THROWS_WITH_AS(ResultFile{name}, Contains("newer nacre"), InputError);
}

TEST_CASE("a file cut short is damaged") {
  const Folder folder;
  const std::string bytes = read_file(NACRE_SOURCE_DIR "/tests/results/format-1.vtkhdf");
  REQUIRE(bytes.size() > 4096);
  for (std::size_t size = 100; size < bytes.size(); size += 3001) {
    save(folder / "a.vtkhdf", bytes.substr(0, size));
    CHECK_THROWS_WITH_AS(ResultFile{folder / "a.vtkhdf"}, Contains("is damaged"), InputError);
  }
}

}  // namespace
}  // namespace nacre::sample
