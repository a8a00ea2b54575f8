#include "assets/new_project.h"

#include <fmt/format.h>

#include "assets/asset_kind.h"
#include "core/json_fwd.h"

namespace bakewell {

void NewProject::add_entry(const std::string& section, const std::string& noun, const std::string& wanted_name,
                           const std::string& yaml) {
  const std::string stem = name_fault(wanted_name, most_name_bytes) ? "asset" : wanted_name;
  std::string name = stem;
  for (int number = 2; !names_[noun].insert(lower_case(name)).second; ++number)
    name = fmt::format("{}_{}", stem, number);
  entries_[section] += fmt::format("  {}:{}", json_quoted(name), yaml);
}

std::string NewProject::manifest_text() const {
  std::string text = "version: 1\n\n";
  for (const Section& section : all_sections()) {
    if (entries_.contains(section.key)) text += fmt::format("{}:\n{}\n", section.key, entries_.at(section.key));
  }
  return text + closing_advice;
}

std::string NewProject::summary() const {
  Names counts;
  for (const std::string& noun : counted_nouns_)
    counts.push_back(counted(names_.contains(noun) ? names_.at(noun).size() : 0, noun));
  return listed(counts);
}

}  // namespace bakewell
