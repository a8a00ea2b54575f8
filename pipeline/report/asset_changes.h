#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/json_fwd.h"

namespace bakewell {

/// By names such as `triangles` and `bytes`.
using Figures = std::map<std::string, double>;

struct AssetChange {
  enum class Kind { added, removed, changed, moved };

  AssetId asset;
  Kind kind = Kind::changed;
  AssetId former_id;  ///< Of one that has moved.
  Figures before;
  Figures after;
};

/// What `diff` has to say.
struct AssetChanges {
  std::vector<AssetChange> changes;
  Findings findings;  ///< Those that are new, or worse.
};

Json changes_json(const std::vector<AssetChange>& changes);
std::string changes_text(const std::vector<AssetChange>& changes);
/// With the findings, as a comment on a pull request.
std::string changes_markdown(const AssetChanges& changes);

}  // namespace bakewell
