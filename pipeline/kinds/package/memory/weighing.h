#pragma once

#include <string>

#include "assets/build.h"
#include "assets/memory_cost.h"
#include "kinds/package/games/game.h"

namespace bakewell {

struct FileToWeigh {
  GameEngine engine = GameEngine::unreal;
  std::string path;
  std::string sidecar;
  std::string class_name;  ///< Of an Unreal package.
};

struct WeighedFile {
  Weight weight;
  Names images;  ///< That a model names by their paths, and that the engine loads with it.
  bool is_unread = false;
  Names missing_images;
};

/// Its readers run again only if the answer changes.
const WeighedFile& weigh_file(Build& build, const FileToWeigh& file);

}  // namespace bakewell
