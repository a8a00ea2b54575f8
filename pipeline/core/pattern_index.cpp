#include "core/pattern_index.h"

#include "core/groups.h"
#include "core/paths.h"

namespace bakewell {

void PatternIndex::add(std::string_view pattern, size_t number) {
  std::string_view start = pattern.substr(0, pattern.find_first_of("*?{"));
  std::string_view end = pattern.substr(pattern.find_last_of("*?}") + 1);
  // A `**` may stand for no part at all, and then takes a slash with it.
  if (start.ends_with('/')) start.remove_suffix(1);
  if (end.starts_with('/')) end.remove_prefix(1);
  // Ids mostly start alike, so an ending tells more.
  const bool goes_by_end = !end.empty() && start.size() < pattern.size() && end.size() >= file_name_of(start).size();
  const std::string_view letters = goes_by_end ? end : start;
  (goes_by_end ? by_end_ : by_start_)[letters.size()][std::string(letters)].push_back(number);
}

std::vector<size_t> PatternIndex::candidates_for(std::string_view text) const {
  std::vector<size_t> numbers;
  for (const Table* table : {&by_start_, &by_end_}) {
    for (const auto& [count, by_letters] : *table) {
      if (count > text.size()) break;
      const auto found = by_letters.find(std::string(text.substr(table == &by_end_ ? text.size() - count : 0, count)));
      if (found != by_letters.end()) append(numbers, found->second);
    }
  }
  sort_unique(numbers);
  return numbers;
}

}  // namespace bakewell
