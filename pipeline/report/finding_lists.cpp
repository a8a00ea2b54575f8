#include "report/finding_lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "core/paths.h"
#include "diagnostics/rule.h"

namespace bakewell {
namespace {

constexpr size_t fewest_findings_folded = 4;

std::vector<Tally> tally(const Findings& findings, std::string (*name_of)(const Finding&)) {
  std::map<std::string, Tally> by_name;
  for (const Finding& finding : findings) {
    const std::string name = name_of(finding);
    Tally& own = by_name.try_emplace(name, Tally{name}).first->second;
    own.errors += size_t{finding.severity == Severity::error};
    own.warnings += size_t{finding.severity == Severity::warning};
    own.notes += size_t{finding.severity == Severity::note};
  }
  std::vector<Tally> tallies;
  tallies.reserve(by_name.size());
  for (const auto& [name, own] : by_name) tallies.push_back(own);
  std::stable_sort(tallies.begin(), tallies.end(), [](const Tally& a, const Tally& b) {
    return std::tie(a.errors, a.warnings, a.notes) > std::tie(b.errors, b.warnings, b.notes);
  });
  return tallies;
}

}  // namespace

Findings with_shared_causes_folded(const Findings& findings) {
  using Cause = std::tuple<std::string, Severity, std::string, int>;
  const auto cause_of = [](const Finding& finding) -> std::optional<Cause> {
    if (!finding.cause.empty()) return Cause{finding.rule, finding.severity, finding.cause, 0};
    if (!entry_of(finding.rule).shares_causes) return std::nullopt;
    return Cause{finding.rule, finding.severity, finding.subject.where.file, finding.subject.where.line};
  };
  std::map<std::optional<Cause>, AssetIds> assets_by_cause;
  for (const Finding& finding : findings) {
    if (const auto cause = cause_of(finding)) assets_by_cause[cause].push_back(finding.subject.asset);
  }
  std::erase_if(assets_by_cause, [](const auto& item) { return item.second.size() < fewest_findings_folded; });
  Findings folded;
  for (const Finding& finding : findings) {
    const auto shared = assets_by_cause.find(cause_of(finding));
    if (shared == assets_by_cause.end()) {
      folded.push_back(finding);
    } else if (AssetIds& assets = shared->second; !assets.empty()) {
      Finding& first = folded.emplace_back(finding);
      first.others.assign(assets.begin() + 1, assets.end());
      const std::string count = finding.cause.empty()
                                    ? fmt::format("That is one of {}", assets.size())
                                    : "It is so for " + counted(assets.size(), finding.subject.asset.kind_word());
      first.message += fmt::format(" {}. The others are {}.", count, listed(texts_of(first.others), 4));
      assets.clear();
    }
  }
  return folded;
}

std::string folder_of_finding(const Finding& finding) {
  const std::string path = finding.source.empty() ? finding.subject.where.file : finding.source;
  const std::string folder = folder_of(path);
  return folder.empty() ? "." : folder;
}

bool FindingFilter::lets_through(const Finding& finding) const {
  const auto names_its_rule = [&](const std::string& rule) { return name_matches(rule, finding.rule); };
  const auto holds_it = [&](const std::string& folder) {
    return folder == "." || is_within(folder_of_finding(finding), folder) ||
           is_within(finding.subject.asset.text(), folder);
  };
  return (rules.empty() || std::any_of(rules.begin(), rules.end(), names_its_rule)) &&
         (folders.empty() || std::any_of(folders.begin(), folders.end(), holds_it));
}

std::string Tally::text() const {
  Names counts;
  for (const auto& [count, noun] : {std::pair(errors, "error"), {warnings, "warning"}, {notes, "note"}}) {
    if (count > 0) counts.push_back(counted(count, noun));
  }
  return joined(counts, ", ");
}

std::vector<Tally> tally_by_rule(const Findings& findings) {
  return tally(findings, [](const Finding& finding) { return finding.rule; });
}

std::vector<Tally> tally_by_folder(const Findings& findings) { return tally(findings, folder_of_finding); }

}  // namespace bakewell
