#pragma once

#include <optional>
#include <string>

#include "assets/build.h"
#include "kinds/mesh/facts.h"

namespace bakewell {

struct FoundTexture {
  std::string path;  ///< Empty if there is no such file.
  std::optional<GuessedTexture> guess;
};

/// Where the path that a model stores is stale, finds the texture by its file name. It takes none that the project or
/// git ignores, nor another project's.
///
/// `stored_path` is from the project's folder, unless the model gives a whole one. Each path that it tries is added to
/// `looked_at`.
FoundTexture find_texture(Build& build, const std::string& stored_path, const std::string& model_path,
                          Names& looked_at);

}  // namespace bakewell
