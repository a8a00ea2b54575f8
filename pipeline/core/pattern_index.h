#pragma once

#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/text.h"

namespace bakewell {

/// Narrows many patterns down to the few that a text could match, by the letters that each starts or ends with.
class PatternIndex {
 public:
  /// Several patterns may have one number.
  void add(std::string_view pattern, size_t number);
  /// Sorted, each once. They take in all that match by `name_matches` or `glob_matches`.
  std::vector<size_t> candidates_for(std::string_view text) const;

 private:
  /// By the count of those letters, and then by the letters.
  using Table = std::map<size_t, std::unordered_map<std::string, std::vector<size_t>>>;

  Table by_start_;
  Table by_end_;
};

}  // namespace bakewell
