#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/unreal/reader.h"
#include "manifest/project.h"
#include "os/files.h"

namespace bakewell {

struct PackageFile {
  std::string path;
  std::string name;  ///< Such as `/Game/People/Shirt`.
  PackageReading reading;
  FileStamp stamp;          ///< All zeros if the reading is not to be kept for another run.
  bool is_ignored = false;  ///< It is not checked, though others may refer to it.
};

/// What an earlier run read of each package. An entry is decoded only when it is asked for, on any thread.
class PackageIndex {
 public:
  PackageIndex() = default;
  PackageIndex(const PackageIndex&) = delete;
  PackageIndex& operator=(const PackageIndex&) = delete;
  ~PackageIndex() = default;

  /// It stays empty if no run has left one.
  void load(const Project& project);
  static void save(const Project& project, const std::vector<PackageFile>& files);

  /// Fills in a file's reading, if the index has its path with that stamp.
  bool recall(const FileStamp& stamp, PackageFile& file) const;

 private:
  std::string bytes_;
  std::vector<std::pair<std::string_view, std::string_view>> entries_;  ///< Sorted by path.
};

/// Fills in files that have their paths and names. One whose stamp is as in the index is not opened. Returns how many
/// the index lacks and could hold.
size_t read_package_files(const std::string& root, std::span<PackageFile> files, const PackageIndex& index = {});

std::map<std::string, std::string> tags_of(const Project& project, const PackageFile& file);

}  // namespace bakewell
