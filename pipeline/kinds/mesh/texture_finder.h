#pragma once

#include <map>
#include <mutex>
#include <string>

#include "assets/build.h"

namespace bakewell {

/// Finds textures by their file name, where the path that a model stores is stale.
class TextureFinder {
 public:
  explicit TextureFinder(Build& build) : build_(build) {}

  /// `stored_path` is from the project's folder, unless the model gives a whole one. Gives nothing if there is no such
  /// file. Each path that it tries is added to `looked_at`.
  std::string find(const std::string& stored_path, const std::string& model_path, Names& looked_at);

 private:
  const Names& files_named(const std::string& lower_name);

  Build& build_;
  std::once_flag listed_;
  std::map<std::string, Names> by_name_;
};

}  // namespace bakewell
