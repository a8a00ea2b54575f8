#include "kinds/package/index.h"

#include <algorithm>
#include <atomic>
#include <string_view>
#include <utility>

#include "core/errors.h"
#include "core/hash.h"
#include "core/paths.h"
#include "engine/task_graph.h"
#include "os/open_file.h"
#include "os/process.h"
#include "os/sealed_file.h"

namespace bakewell {
namespace {

std::string package_index_path(const Project& project) { return project.state + "/packages"; }

/// Another program may read the same bytes otherwise.
Hash package_index_key() { return hash_values(stamp_of(program_folder() + "/bakewell")); }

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

void PackageIndex::load(const Project& project) {
  if (project.state.empty()) return;
  bytes_ = read_sealed(package_index_path(project), package_index_key()).value_or("");
  std::string_view rest = bytes_;
  const auto take_text = [&] {
    const size_t size = serial::take_count(rest);
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  };
  while (!rest.empty()) {
    const std::string_view path = take_text();
    entries_.emplace_back(path, take_text());
  }
  if (!std::is_sorted(entries_.begin(), entries_.end())) std::sort(entries_.begin(), entries_.end());
}

void PackageIndex::save(const Project& project, const std::vector<PackageFile>& files) {
  std::string bytes;
  for (const PackageFile& file : files) bytes += to_bytes(file.path, to_bytes(file.stamp, file.reading));
  write_sealed(package_index_path(project), package_index_key(), std::move(bytes));
}

bool PackageIndex::recall(const FileStamp& stamp, PackageFile& file) const {
  const auto found = std::lower_bound(entries_.begin(), entries_.end(), file.path,
                                      [](const auto& entry, const std::string& path) { return entry.first < path; });
  if (found == entries_.end() || found->first != file.path) return false;
  std::string_view entry = found->second;
  FileStamp known;
  serial::read(entry, known);
  if (known != stamp) return false;
  serial::read(entry, file.reading);
  file.stamp = stamp;
  return true;
}

size_t read_package_files(const std::string& root, std::span<PackageFile> files, const PackageIndex& index) {
  std::atomic<size_t> newly_read = 0;
  in_parallel_batches(files.size(), [&](size_t i) {
    PackageFile& file = files[i];
    const std::string path = join_path(root, file.path);
    const auto stamp = stamp_of(path);
    if (stamp && index.recall(*stamp, file)) return;
    read_from_disk(path, stamp, file);
    newly_read += size_t{file.stamp != FileStamp{}};
  });
  return newly_read;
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
