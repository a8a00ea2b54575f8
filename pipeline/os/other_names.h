#pragma once

#include <string>

#include "os/real_files.h"

namespace bakewell {

/// A whole path, spelt from `root` if it leads below that. One of the two may be reached through a link or by another
/// name for its drive.
inline std::string as_reached_from(const std::string& root, const std::string& path) {
  if (is_within(path, root)) return path;
  const std::string real = join_path(real_path(folder_of(path)), file_name_of(path));
  const std::string real_root = real_path(root);
  return is_within(real, real_root) ? normal_path(join_path(root, relative_path(real, real_root))) : path;
}

}  // namespace bakewell
