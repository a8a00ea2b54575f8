#pragma once

#include <string>

#include "os/files.h"

namespace bakewell {

/// A new, empty folder among the system's temporary files, which goes with this.
struct TemporaryFolder {
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { try_to_remove_tree(path); }

  const std::string path = make_temporary_folder();
};

}  // namespace bakewell
