#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/hash.h"
#include "engine/state.h"
#include "os/files.h"

namespace bakewell {

/// The hashes of a project's files, without reading those that have not been touched. Safe on any thread.
class FileHashes {
 public:
  struct Content {
    std::string bytes;
    Hash hash;
  };

  FileHashes(std::string root, State& state) : root_(std::move(root)), state_(state) {}

  /// All zeros where there is no file that can be read.
  Hash of(const std::string& path);
  /// Reads a file as `read_file` does, and remembers its hash.
  std::optional<Content> read(const std::string& path, int64_t most_bytes);
  /// This process has just written that file.
  void wrote(const std::string& path, const FileStamp& stamp, const Hash& hash);

 private:
  std::string root_;
  State& state_;
};

}  // namespace bakewell
