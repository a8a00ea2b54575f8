#pragma once

#include <map>
#include <mutex>
#include <string>

#include "assets/build.h"
#include "geometry/meshes/model.h"

namespace bakewell {

/// Finds textures by their file name, where the path that a model stores is stale.
class TextureFinder {
 public:
  explicit TextureFinder(Build& build);

  /// Loads, converts and scales the images that a model's parts use. Returns the names of those that it cannot.
  Names load_textures(Model& model, const std::string& model_path, int most_size, StepContext& step);

 private:
  const Names& files_named(const std::string& lower_name);
  std::string find(const std::string& stored_path, const std::string& model_path, StepContext& step);

  Build& build_;
  std::once_flag listed_;
  std::map<std::string, Names> by_name_;
};

}  // namespace bakewell
