#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <atomic>
#include "core/hash.h"
#include "os/files.h"

namespace bakewell {

/// How some entries of one folder looked, in a form that is quick to compare with the disk.
struct FolderSnapshot {
  std::string folder;
  std::string names;  ///< Each ends with a zero byte. `.` stands for the folder's own list of entries.
  Hash stamps_hash;

  bool still_holds() const;
};

/// While it lives, notes all that this process learns of the file system through `os/files.h` and `os/listing.h`. A
/// later process that finds those things unchanged knows what this one concluded. Only one may live at a time.
class FileAccessLog {
 public:
  FileAccessLog();
  FileAccessLog(const FileAccessLog&) = delete;
  FileAccessLog& operator=(const FileAccessLog&) = delete;
  ~FileAccessLog();

  /// All that lies outside the `ignored` folders. Nothing if any of it was changing as it was seen.
  std::optional<std::vector<FolderSnapshot>> snapshots(const Names& ignored) const;

  // Each does nothing unless a log lives.

  /// What `stat` says of a path. A folder's stamp counts only for a path that ends in `/.`.
  static FileStamp look_at(const std::string& path);
  /// This process has just written or removed that file, so what was seen of it earlier no longer counts.
  static FileStamp changed(const std::string& path);
  /// Something has happened that no stamp would show, so this run is not to be replayed.
  static void distrust();

  /// While it lives, its thread's looks are not noted. For a folder that this process is about to change.
  class Pause {
   public:
    Pause();
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause();
  };

 private:
  struct Observation {
    FileStamp stamp;
    bool trusted = false;
  };

  std::atomic<bool> is_trusted_ = true;
  std::mutex mutex_;
  std::unordered_map<std::string, Observation> seen_;
};

/// The stamps that `look_at` gives for what is not a regular file.
inline constexpr FileStamp nothing_there{-1};
inline constexpr FileStamp some_folder{-2};

}  // namespace bakewell
