#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/ids.h"
#include "core/text.h"

namespace bakewell {

/// What one file is estimated to take in a game's memory, by itself.
struct Weight {
  int64_t bytes = 0;
  std::string basis;      ///< Such as "2048 by 2048, DXT1, mipmaps".
  bool is_rough = false;  ///< It comes from the size of its file, or from a usual ratio.
};

struct MemoryPart {
  AssetId id;
  std::string file;
  Weight weight;
};

/// Of an asset with all that it loads. It is also the facts of one that has a budget.
struct MemoryCost {
  AssetId id;
  std::string class_name;  ///< Of an Unreal package.
  std::optional<int64_t> budget_bytes;
  int64_t bytes = 0;
  std::vector<MemoryPart> parts;  ///< The largest first.
  Names unread_files;             ///< They may take, or load, far more than is counted.
  Names missing;                  ///< What it must load, and is not there.
  size_t unseen_count = 0;        ///< Of the assets that it refers to in the engine, or in packages that are not here.
  size_t later_count = 0;         ///< Of the further files that it may load later.
};

}  // namespace bakewell
