#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/text.h"

namespace bakewell {

inline constexpr IdKind character_id("character");

struct OutfitSpec {
  std::string mesh;
  std::vector<int> lod_map;
  Location where;
};

struct IkSpec {
  Names chain;
  std::string target_bone;
  std::string target_prop;
  Location where;
};

struct CharacterSpec {
  std::string body;
  std::vector<OutfitSpec> outfits;
  std::optional<int> forced_lod;
  std::vector<IkSpec> ik;
};

}  // namespace bakewell
