#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/hash.h"
#include "engine/state.h"
#include "os/files.h"
#include "os/spellings.h"

namespace bakewell {

/// The hashes of a project's files, without reading those that have not been touched. Safe on any thread.
class FileHashes {
 public:
  struct Content {
    std::string bytes;
    Hash hash;
  };

  FileHashes(std::string root, State& state) : root_(std::move(root)), state_(state), spellings_(root_) {}

  /// What `of` gives for a file that cannot be read, which is not the same as one that is absent.
  static Hash unreadable() { return hash_bytes("a file that cannot be read"); }

  /// All zeros where there is no file.
  Hash of(const std::string& path);
  /// The same, but a path in the wrong letter case names no file, on any drive.
  Hash of_source(const std::string& path);
  /// The same on every checkout: a text is hashed as with LF.
  Hash of_any_checkout(const std::string& path) { return hashes_on_checkouts(path).front(); }
  /// Whether it has that hash, or would have with other line endings.
  bool holds(const std::string& path, const Hash& hash);
  bool is_misspelt(const std::string& path) { return spellings_.is_misspelt(path); }
  /// Reads a file as `read_file` does, and remembers its hash.
  std::optional<Content> read(const std::string& path, int64_t most_bytes);
  /// This process has just written that file.
  void wrote(const std::string& path, const FileStamp& stamp, const Hash& hash);

 private:
  /// With LF first. A binary file has only its own.
  std::vector<Hash> hashes_on_checkouts(const std::string& path);

  std::string root_;
  State& state_;
  Spellings spellings_;
  std::mutex checkouts_mutex_;
  std::map<Hash, std::vector<Hash>> on_checkouts_;  ///< By a file's own hash, as each tile of a heightmap may ask.
};

}  // namespace bakewell
