#include "manifest/ignore_list.h"

#include <algorithm>

#include "core/groups.h"
#include "core/paths.h"

namespace bakewell {

IgnoreList::IgnoreList(Names patterns) : patterns_(std::move(patterns)) {
  sort_unique(patterns_);
  for (size_t number = 0; number < patterns_.size(); ++number) index_.add(patterns_[number], number);
}

bool IgnoreList::matches(const std::string& path) const {
  const auto has_match = [&](const std::string& text, bool is_name) {
    const std::vector<size_t> numbers = index_.candidates_for(text);
    return std::any_of(numbers.begin(), numbers.end(), [&](size_t number) {
      return (!is_name || patterns_[number].find('/') == std::string::npos) && glob_matches(patterns_[number], text);
    });
  };
  return !patterns_.empty() && (has_match(path, false) || has_match(file_name_of(path), true));
}

}  // namespace bakewell
