#include "driver/streets.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "assets/asset_kind.h"
#include "core/encoding.h"
#include "diagnostics/rule.h"

namespace bakewell {
namespace {

/// Its own, or else those of the assets that it is selected with, as a junction is with its roads.
Names streets_of(const Build& build, const Asset& asset) {
  if (!asset.street.empty()) return {asset.street};
  Names streets;
  const IdTraits* traits = traits_of(asset.subject.asset);
  if (traits == nullptr || !traits->selected_with) return streets;
  for (const AssetId& id : asset.uses) {
    const Asset* other = build.find(id);
    if (other != nullptr && !other->street.empty()) streets.push_back(other->street);
  }
  sort_unique(streets);
  return streets;
}

}  // namespace

Findings folded_by_street(std::vector<ToldFinding> told) {
  Findings findings;
  findings.reserve(told.size());
  std::map<std::tuple<std::string, std::string, std::string>, std::vector<size_t>> groups;
  for (auto& [finding, found_at, street, feature_file] : told) {
    if (!street.empty() && entry_of(finding.rule).worst_on_street_by != nullptr)
      groups[{finding.rule, feature_file, street}].push_back(findings.size());
    findings.push_back(std::move(finding));
  }
  std::vector<bool> is_folded(findings.size());
  for (const auto& [key, members] : groups) {
    const std::string figure = entry_of(std::get<0>(key)).worst_on_street_by;
    const auto is_milder = [&](size_t a, size_t b) {
      return findings[a].figures[figure] < findings[b].figures[figure];
    };
    const size_t worst = *std::max_element(members.begin(), members.end(), is_milder);
    Names others;
    for (const size_t member : members) {
      is_folded[member] = member != worst;
      if (member != worst) others.push_back(findings[member].subject.asset.text());
    }
    if (!others.empty())
      findings[worst].message +=
          fmt::format(" It is the worst of {} such roads of that street, with {}.", members.size(), listed(others, 4));
  }
  Findings kept;
  for (size_t i = 0; i < findings.size(); ++i) {
    if (!is_folded[i]) kept.push_back(std::move(findings[i]));
  }
  return kept;
}

std::string with_street_names(const Build& build, const std::string& text) {
  Names words = split(text, ' ');
  for (std::string& word : words) {
    const size_t end = word.find_last_not_of(".,;:") + 1;
    const AssetId id = AssetId::from_text(word.substr(0, end));
    const Asset* asset = word.find('/') == std::string::npos || traits_of(id) == nullptr ? nullptr : build.find(id);
    if (asset != nullptr) word.replace(0, end, with_street(asset->subject.asset, asset->street));
  }
  return joined(words, " ");
}

ToldFinding told_by_street(const Build& build, Finding finding) {
  const Location found_at = finding.subject.where;
  finding.message = with_street_names(build, finding.message);
  const Asset* asset = build.find(finding.subject.asset);
  if (asset == nullptr) return {std::move(finding), found_at};
  if (const Names streets = streets_of(build, *asset); !streets.empty())
    finding.message += " That is on " + listed(streets) + ".";
  const Location& declared = asset->subject.where;
  if (!asset->feature.file.empty()) {
    if (found_at.file == declared.file && found_at.line == declared.line) finding.subject.where = asset->feature;
    if (finding.severity == Severity::error) finding.fix += " Its network's `edits` can change or skip it.";
  }
  return {std::move(finding), found_at, asset->street, asset->feature.file};
}

bool is_on_street(const std::string& street, const std::string& name) {
  return !street.empty() && folded_case(street) == folded_case(name);
}

}  // namespace bakewell
