#pragma once

#include <map>
#include <mutex>
#include <string>

#include "core/hash.h"
#include "engine/state.h"

namespace bakewell {

/// The hashes of a project's files, without reading those that have not been touched. Safe on any thread.
class FileHashes {
 public:
  FileHashes(std::string root, State& state) : root_(std::move(root)), state_(state) {}

  /// All zeros where there is no file that can be read.
  Hash of(const std::string& path);

 private:
  std::string root_;
  State& state_;
};

}  // namespace bakewell
