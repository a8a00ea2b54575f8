#include "driver/aliases.h"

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
Names aliases_of(const Build& build, const Asset& asset) {
  if (!asset.alias.empty()) return {asset.alias};
  Names aliases;
  const IdTraits* traits = traits_of(asset.subject.asset);
  if (traits == nullptr || !traits->selected_with) return aliases;
  for (const AssetId& id : asset.uses) {
    const Asset* other = build.find(id);
    if (other != nullptr && !other->alias.empty()) aliases.push_back(other->alias);
  }
  sort_unique(aliases);
  return aliases;
}

}  // namespace

Findings folded_by_alias(std::vector<ShownFinding> shown) {
  Findings findings;
  findings.reserve(shown.size());
  std::map<std::tuple<std::string, std::string, std::string>, std::vector<size_t>> groups;
  for (ShownFinding& item : shown) {
    const Finding& finding = item.finding;
    const char* figure = entry_of(finding.rule).worst_of_alias_by;
    const bool is_by_file = finding.is_told_once_a_file && finding.severity != Severity::error;
    if (figure != nullptr && finding.figures.contains(figure) && (is_by_file || !item.alias.empty()))
      groups[{finding.rule, item.feature_file, is_by_file ? "" : item.alias}].push_back(findings.size());
    findings.push_back(std::move(item.finding));
  }
  std::vector<bool> is_folded(findings.size());
  for (const auto& [key, members] : groups) {
    const std::string figure = entry_of(std::get<0>(key)).worst_of_alias_by;
    const auto is_milder = [&](size_t a, size_t b) {
      return findings[a].figures[figure] < findings[b].figures[figure];
    };
    const size_t worst = *std::max_element(members.begin(), members.end(), is_milder);
    Names others;
    for (const size_t member : members) {
      is_folded[member] = member != worst;
      if (member != worst) others.push_back(findings[member].subject.asset.text());
    }
    if (others.empty()) continue;
    const AssetId& asset = findings[worst].subject.asset;
    const std::string namesakes = std::get<2>(key).empty()
                                      ? fmt::format("{}s of {}", asset.kind_word(), std::get<1>(key))
                                      : traits_of(asset)->alias_wording.namesakes;
    findings[worst].message +=
        fmt::format(" It is the worst of {} such {}, with {}.", members.size(), namesakes, listed(others, 4));
  }
  Findings kept;
  kept.reserve(findings.size());
  for (size_t i = 0; i < findings.size(); ++i) {
    if (!is_folded[i]) kept.push_back(std::move(findings[i]));
  }
  return kept;
}

std::string with_aliases(const Build& build, const std::string& text) {
  Names words = split(text, ' ');
  for (std::string& word : words) {
    const size_t end = word.find_last_not_of(".,;:") + 1;
    const AssetId id = AssetId::from_text(word.substr(0, end));
    const Asset* asset = word.find('/') == std::string::npos || traits_of(id) == nullptr ? nullptr : build.find(id);
    if (asset != nullptr) word.replace(0, end, with_alias(asset->subject.asset, asset->alias));
  }
  return joined(words, " ");
}

ShownFinding shown_by_alias(const Build& build, Finding finding) {
  const Location found_at = finding.subject.where;
  finding.message = with_aliases(build, finding.message);
  const Asset* asset = build.find(finding.subject.asset);
  if (asset == nullptr) return {std::move(finding), found_at};
  const AliasWording& wording = traits_of(asset->subject.asset)->alias_wording;
  if (const Names aliases = aliases_of(build, *asset); !aliases.empty())
    finding.message += fmt::format(" {} {}.", wording.mention, listed(aliases));
  const Location& declared = asset->subject.where;
  if (!asset->feature.file.empty()) {
    if (found_at.file == declared.file && found_at.line == declared.line) finding.subject.where = asset->feature;
    if (finding.severity == Severity::error) finding.fix += fmt::format(" {}", wording.fix_of_feature);
  }
  return {std::move(finding), found_at, asset->alias, asset->feature.file};
}

bool has_alias(const std::string& alias, const std::string& name) {
  return !alias.empty() && folded_case(alias) == folded_case(name);
}

}  // namespace bakewell
