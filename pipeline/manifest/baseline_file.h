#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "core/text.h"

namespace bakewell {

inline constexpr const char* baseline_file = "bakewell-baseline.json";

/// One accepted finding. Whatever is empty here ties it to nothing.
struct BaselineEntry {
  /// The file that its asset is made from, by which it is known again after a move.
  struct Source {
    std::string path;
    int64_t bytes = 0;
    std::string hash;
  };

  std::string rule;
  std::string asset;
  Names names;
  std::map<std::string, double> figures;
  std::optional<Vec2> at;
  std::string evidence;
  Source source;
  bool is_vague = false;  ///< It has no names, and `asset` may end in the first words of some.

  static BaselineEntry of(const Finding& finding);
};

using BaselineEntries = std::vector<BaselineEntry>;

/// Of any released version.
BaselineEntries read_baseline(const std::string& text, Findings& mistakes);
/// Sorted, with a line for each rule and asset.
std::string baseline_text(const BaselineEntries& entries);

}  // namespace bakewell
