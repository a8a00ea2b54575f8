#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/files.h"
#include "core/hash.h"

namespace bakewell {

/// How some entries of one folder looked, in a form that is quick to compare with the disk.
struct FolderSighting {
  std::string folder;
  std::string names;  ///< Each ends with a zero byte. `.` stands for the folder's own list of entries.
  Hash looks;

  bool still_holds() const;
};

/// While it lives, notes all that this process learns of the file system through `core/files.h`. A later process
/// that finds those things unchanged knows what this one concluded. Only one may live at a time.
class FileWitness {
 public:
  FileWitness();
  FileWitness(const FileWitness&) = delete;
  FileWitness& operator=(const FileWitness&) = delete;
  ~FileWitness();

  /// All that lies outside the `ignored` folders. Nothing if any of it was changing as it was seen.
  std::optional<std::vector<FolderSighting>> sightings(const Names& ignored) const;

  // For `core/files.cpp`. Each does nothing unless a witness lives.

  /// What `stat` says of a path. A folder's stamp counts only for a path that ends in `/.`.
  static FileStamp look_at(const std::string& path);
  /// This process has just written or removed that file, so earlier sightings of it are void.
  static FileStamp changed(const std::string& path);

 private:
  struct Sighting {
    FileStamp stamp;
    bool trusted = false;
  };

  std::mutex mutex_;
  std::unordered_map<std::string, Sighting> seen_;
};

/// The stamps that `look_at` gives for what is not a regular file.
inline constexpr FileStamp nothing_there{-1};
inline constexpr FileStamp some_folder{-2};

}  // namespace bakewell
