#pragma once

#include <map>
#include <optional>
#include <string>
#include "core/ids.h"
#include "formats/picture_facts.h"
#include "manifest/setting.h"
#include "sources/wildcard_keys.h"

namespace bakewell {

inline constexpr IdKind texture_id("texture");

inline constexpr Range texture_size_range{1, 16384};

struct TextureSpec {
  std::string source;
  WildcardKeys wildcard;
  std::optional<int> max_size;
  std::optional<TextureUsage> usage;
};

/// What a project says of all its textures, in `Project::contents`.
struct TextureContext {
  std::map<std::string, std::string> names_by_source;  ///< The first that is declared from each file.
};

}  // namespace bakewell
