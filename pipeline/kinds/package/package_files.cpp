#include "kinds/package/package_files.h"

#include <utility>

#include "assets/build.h"
#include "core/chunking.h"
#include "core/errors.h"
#include "core/paths.h"
#include "os/files.h"
#include "os/looks.h"
#include "os/open_file.h"

namespace bakewell {
namespace {

/// Throws FormatError if the file cannot be opened.
template <class Reader>
auto with_package_bytes(const std::string& path, const Reader& reader) {
  const int64_t size = stamp_of(path).value_or(FileStamp{}).size;
  const OpenFile open(path);
  PackageBytes bytes(size, [&](int64_t offset, char* into, size_t count) { open.read(offset, into, count); });
  return reader(bytes, without_extension(file_name_of(path)));
}

PackageReading read_package_at(const std::string& path) {
  PackageReading reading;
  try {
    reading = with_package_bytes(path, read_package);
  } catch (const FormatError& error) {
    reading.fault = {PackageFault::Kind::damaged, error.what()};
  }
  // What looks like damage may be a fault of the drive, which passes.
  const auto& fault = reading.fault;
  if (fault && (fault->kind == PackageFault::Kind::damaged || fault->kind == PackageFault::Kind::in_part))
    distrust_looks();
  return reading;
}

std::vector<PackageReading> read_packages_at(Build& build, const Names& paths) {
  std::vector<PackageReading> readings;
  readings.reserve(paths.size());
  for (const std::string& path : paths) readings.push_back(read_package_at(join_path(build.settings.root, path)));
  return readings;
}

/// A unit for each package would cost more than to read it.
const KeptUnit package_group_unit("packages", read_packages_at, KeptUnitRank::first);

std::vector<size_t> ends_of_groups(const std::vector<PackageFile>& files) {
  std::vector<size_t> ends;
  for (size_t i = 0; i < files.size(); ++i) {
    if (i + 1 == files.size() || ends_group(files[i].path)) ends.push_back(i + 1);
  }
  return ends;
}

}  // namespace

void read_package_files(const Project& project, std::vector<PackageFile>& files) {
  Build* const build = project.contents.get<LoadingRun>().build;
  if (build == nullptr) {
    in_parallel_batches(files.size(),
                        [&](size_t i) { files[i].reading = read_package_at(join_path(project.root, files[i].path)); });
    return;
  }
  const std::vector<size_t> ends = ends_of_groups(files);
  in_parallel(ends.size(), [&](size_t group) {
    const size_t first = group == 0 ? 0 : ends[group - 1];
    Names paths;
    paths.reserve(ends[group] - first);
    for (size_t i = first; i < ends[group]; ++i) paths.push_back(files[i].path);
    const std::vector<PackageReading>& readings = build->get(package_group_unit, paths);
    for (size_t i = first; i < ends[group]; ++i) files[i].reading = readings[i - first];
  });
}

std::map<std::string, std::string> tags_of(const std::string& root, const PackageFile& file) {
  const std::string path = join_path(root, file.path);
  try {
    return with_package_bytes(path, read_package_tags);
  } catch (const FormatError& error) {
    throw MachineError("cannot read " + path + " again: " + error.what());
  }
}

}  // namespace bakewell
