#include "diagnostics/diagnostics.h"

#include <fmt/format.h>
#include <algorithm>
#include <tuple>

#include "core/groups.h"
#include "manifest/baseline.h"

namespace bakewell {
namespace {

// By asset, by rule and by the waiver's number. Only that they have entries matters.
constexpr Index<bool> rejections_index{"rejections"};
constexpr Index<bool> rejections_in_making_index{"rejections in making"};
constexpr Index<bool> holds_index{"holds"};
constexpr Index<bool> idle_rules_index{"idle rules"};
constexpr Index<bool> waiver_uses_index{"waiver uses"};
constexpr Index<AssetId> all_holds_index{"all holds"};

Subject subject_of(const Waiver& waiver) { return {AssetId::from_text(waiver.asset_pattern), waiver.where}; }

}  // namespace

bool is_listed_before(const Finding& a, const Finding& b) {
  return std::tie(b.severity, a.rule, a.subject.asset, a.message) <
         std::tie(a.severity, b.rule, b.subject.asset, b.message);
}

Diagnostics::Diagnostics(const Rules& rules, Graph& graph, bool accepts_all)
    : rules_(rules), graph_(graph), accepts_all_(accepts_all) {
  for (size_t number = 0; number < rules.waivers.size(); ++number)
    waiver_index_.add(rules.waivers[number].asset_pattern, number);
}

const Waiver* Diagnostics::waiver_of(const Finding& finding) {
  const std::string& id = finding.subject.asset.text();
  const Waiver* last = nullptr;
  for (const size_t number : waiver_index_.candidates_for(id)) {
    const Waiver& waiver = rules_.waivers[number];
    if (waiver.rule != finding.rule || !name_matches(waiver.asset_pattern, id)) continue;
    graph_.put(waiver_uses_index, std::to_string(number), true);
    last = &waiver;
  }
  return last;
}

bool Diagnostics::is_taken_by_baseline(Finding& finding, const std::string& own_file) {
  auto groups = groups_of(finding, own_file);
  const bool has_claims_on_file = graph_.has(claims_index, groups.second);
  if (!graph_.has(claims_index, groups.first) && !has_claims_on_file) return false;
  if (!has_claims_on_file) groups.second.clear();
  const std::lock_guard lock(mutex_);
  if (!baselines_.contains(groups)) {
    std::vector<BaselineClaim> claims = graph_.entries(claims_index, groups.first);
    if (has_claims_on_file) append(claims, graph_.entries(claims_index, groups.second));
    std::sort(claims.begin(), claims.end(), [](const auto& a, const auto& b) { return a.number < b.number; });
    const auto is_same = [](const auto& a, const auto& b) { return a.number == b.number; };
    claims.erase(std::unique(claims.begin(), claims.end(), is_same), claims.end());
    baselines_.emplace(groups, std::move(claims));
  }
  Baseline& baseline = baselines_.at(groups);
  const bool is_taken = baseline.take(finding, own_file);
  if (const BaselineClaim* claim = baseline.last_used())
    graph_.put(claim_uses_index, "", {claim->number, claim->use, claim->entry.evidence});
  return is_taken;
}

bool Diagnostics::add(Finding finding, const std::string& own_file) {
  if (const auto given = rules_.severities.find(finding.rule); given != rules_.severities.end())
    finding.severity = given->second;
  const RuleEntry& rule = entry_of(finding.rule);
  const bool can_be_accepted =
      !rule.is_always_an_error && rule.topic != RuleEntry::Topic::baseline && !finding.stops_build;
  const Waiver* waiver = waiver_of(finding);
  // Even one that is hidden in another way, as its entry is not spent.
  const bool has_entry = can_be_accepted && is_taken_by_baseline(finding, own_file);
  if (finding.severity == Severity::off) return false;
  if (waiver != nullptr) {
    finding.accepted_by = by_waiver;
    finding.accepted_because = fmt::format("{}:{}: {}", waiver->where.file, waiver->where.line, waiver->reason);
  } else if (has_entry || (can_be_accepted && accepts_all_)) {
    finding.accepted_by = has_entry ? by_baseline : by_new_baseline;
  }
  const bool counts = finding.accepted_by.empty();
  if (counts && finding.severity == Severity::error && rule.withdraws_asset) reject(finding.subject.asset);
  graph_.put(findings_index, finding.subject.asset.text(), finding);
  return counts;
}

void Diagnostics::note_idle(const std::string& rule_id) { graph_.put(idle_rules_index, rule_id, true); }

bool Diagnostics::is_idle(const std::string& rule_id) const { return graph_.has(idle_rules_index, rule_id); }

void Diagnostics::validate_dates_of_waivers(const std::string& today) {
  // One that has expired still waives, so that the date changes no output.
  for (const Waiver& waiver : rules_.waivers) validate(subject_of(waiver), WaiverDate{waiver, today});
}

void Diagnostics::validate_use_of_waivers() {
  for (size_t number = 0; number < rules_.waivers.size(); ++number) {
    const Waiver& waiver = rules_.waivers[number];
    const bool is_used = graph_.has(waiver_uses_index, std::to_string(number)) || is_idle(waiver.rule);
    validate(subject_of(waiver), WaiverUse{waiver, is_used});
  }
}

void Diagnostics::hold(const AssetId& asset) {
  graph_.put(holds_index, asset.text(), true);
  graph_.put(all_holds_index, "", asset);
}

bool Diagnostics::holds(const AssetId& asset) const { return graph_.has(holds_index, asset.text()); }

AssetIds Diagnostics::held() const { return graph_.entries(all_holds_index); }

bool Diagnostics::holds_any() const { return graph_.has(all_holds_index); }

void Diagnostics::reject(const AssetId& asset) {
  graph_.put(rejections_index, asset.text(), true);
  if (!UnitRun::is_making_assets()) return;
  graph_.put(rejections_in_making_index, asset.text(), true);
  const std::lock_guard lock(mutex_);
  rejected_in_making_.insert(asset);
}

bool Diagnostics::rejects(const AssetId& asset) const {
  if (!UnitRun::is_making_assets()) return graph_.has(rejections_index, asset.text());
  const std::lock_guard lock(mutex_);
  return rejected_in_making_.contains(asset);
}

bool Diagnostics::was_rejected_in_making(const AssetId& asset) const {
  return graph_.has(rejections_in_making_index, asset.text());
}

Findings Diagnostics::findings_of(const AssetId& asset) const {
  Findings findings = graph_.entries(findings_index, asset.text());
  std::erase_if(findings, [](const Finding& finding) { return !finding.accepted_by.empty(); });
  std::stable_sort(findings.begin(), findings.end(), is_listed_before);
  return findings;
}
}  // namespace bakewell
