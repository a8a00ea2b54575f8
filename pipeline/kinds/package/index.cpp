#include "kinds/package/index.h"

#include <algorithm>
#include <atomic>
#include <string_view>
#include <unordered_map>

#include "core/errors.h"
#include "core/hash.h"
#include "core/paths.h"
#include "engine/task_graph.h"
#include "os/open_file.h"
#include "os/process.h"
#include "os/sealed_file.h"

namespace bakewell {
namespace {

constexpr size_t packages_a_turn = 128;

std::string package_index_path(const Project& project) { return project.state + "/packages"; }

/// Another program may read the same bytes otherwise.
Hash package_index_key() { return hash_values(stamp_of(program_folder() + "/bakewell")); }

std::vector<PackageFile> load_package_index(const Project& project) {
  const auto bytes =
      project.state.empty() ? std::nullopt : read_sealed(package_index_path(project), package_index_key());
  return bytes ? from_bytes<std::vector<PackageFile>>(*bytes) : std::vector<PackageFile>{};
}

/// Throws FormatError if the file cannot be opened.
template <class Reader>
auto with_package_bytes(const std::string& path, int64_t size, const PackageFile& file, const Reader& reader) {
  const OpenFile open(path);
  PackageBytes bytes(size, [&](int64_t offset, char* into, size_t count) { open.read(offset, into, count); });
  return reader(bytes, file_name_of(file.name));
}

void read_from_disk(const std::string& path, const std::optional<FileStamp>& stamp, PackageFile& file) {
  const bool has_settled = stamp && stamp->has_settled();
  try {
    file.reading = with_package_bytes(path, stamp ? stamp->size : 0, file, read_package);
  } catch (const FormatError& error) {
    file.reading.fault = {PackageFault::Kind::damaged, error.what()};
  }
  // What looks like damage may be a fault of the drive, which passes.
  const auto& fault = file.reading.fault;
  const bool may_pass =
      fault && (fault->kind == PackageFault::Kind::damaged || fault->kind == PackageFault::Kind::in_part);
  if (has_settled && !may_pass) file.stamp = *stamp;
}

}  // namespace

bool read_package_files(const Project& project, std::vector<PackageFile>& files) {
  std::vector<PackageFile> earlier = load_package_index(project);
  std::unordered_map<std::string_view, PackageFile*> by_path(earlier.size());
  for (PackageFile& file : earlier) by_path.emplace(file.path, &file);
  std::atomic<size_t> newly_read = 0;
  in_parallel((files.size() + packages_a_turn - 1) / packages_a_turn, [&](size_t turn) {
    for (size_t i = turn * packages_a_turn; i < std::min(files.size(), (turn + 1) * packages_a_turn); ++i) {
      PackageFile& file = files[i];
      const std::string path = join_path(project.root, file.path);
      const auto stamp = stamp_of(path);
      const auto known = by_path.find(file.path);
      if (known != by_path.end() && known->second->stamp == stamp) {
        file.reading = std::move(known->second->reading);
        file.stamp = known->second->stamp;
        continue;
      }
      read_from_disk(path, stamp, file);
      newly_read += size_t{file.stamp != FileStamp{}};
    }
  });
  // To read a few again is quicker than to write the whole index.
  constexpr size_t files_for_each_one_read_again = 200;
  return newly_read > files.size() / files_for_each_one_read_again;
}

void save_package_index(const Project& project, const std::vector<PackageFile>& files) {
  write_sealed(package_index_path(project), package_index_key(), to_bytes(files));
}

std::map<std::string, std::string> tags_of(const Project& project, const PackageFile& file) {
  const std::string path = join_path(project.root, file.path);
  try {
    return with_package_bytes(path, stamp_of(path).value_or(FileStamp{}).size, file, read_package_tags);
  } catch (const FormatError& error) {
    throw MachineError("cannot read " + path + " again: " + error.what());
  }
}

}  // namespace bakewell
