#include "diagnostics/verdict.h"

#include <fmt/format.h>
#include <algorithm>
#include <tuple>

#include "manifest/baseline.h"
#include "os/clock.h"

namespace bakewell {
namespace {

Subject subject_of(const Waiver& waiver) { return {AssetId::from_text(waiver.asset_pattern), waiver.where}; }

template <class Iterator>
Findings sorted_findings(Iterator first, Iterator end) {
  Findings sorted;
  for (; first != end; ++first) sorted.push_back(first->second);
  std::stable_sort(sorted.begin(), sorted.end(), [](const Finding& a, const Finding& b) {
    return std::tie(b.severity, a.rule, a.subject.asset, a.message) <
           std::tie(a.severity, b.rule, b.subject.asset, b.message);
  });
  return sorted;
}

}  // namespace

Verdict::Verdict(const Rules& rules) : rules_(rules) {
  for (size_t number = 0; number < rules.waivers.size(); ++number)
    waiver_index_.add(rules.waivers[number].asset_pattern, number);
}

void Verdict::begin(Baseline baseline, bool accepts_all) {
  baseline_ = std::move(baseline);
  accepts_all_ = accepts_all;
  // One that has expired still waives, so that the date changes no output.
  for (const Waiver& waiver : rules_.waivers) judge(subject_of(waiver), WaiverDate{waiver, today()});
}

const Waiver* Verdict::waiver_of(const Finding& finding) {
  const std::string& id = finding.subject.asset.text();
  const Waiver* last = nullptr;
  for (const size_t number : waiver_index_.candidates_for(id)) {
    const Waiver& waiver = rules_.waivers[number];
    if (waiver.rule != finding.rule || !name_matches(waiver.asset_pattern, id)) continue;
    used_waivers_.insert(&waiver);
    last = &waiver;
  }
  return last;
}

void Verdict::count(Finding finding) {
  const AssetId asset = finding.subject.asset;
  if (finding.severity == Severity::error && entry_of(finding.rule).withdraws_asset) rejected_.insert(asset);
  findings_.emplace(asset, std::move(finding));
}

void Verdict::add(Finding finding, const std::string& own_file) {
  if (const auto given = rules_.severities.find(finding.rule); given != rules_.severities.end())
    finding.severity = given->second;
  const RuleEntry& rule = entry_of(finding.rule);
  const bool can_be_accepted =
      !rule.is_always_an_error && rule.topic != RuleEntry::Topic::baseline && !finding.stops_build;

  const std::lock_guard lock(mutex_);
  const Waiver* waiver = waiver_of(finding);
  // Even one that is hidden in another way, as its entry is not spent.
  const bool has_entry = can_be_accepted && baseline_.take(finding, own_file);
  if (finding.severity == Severity::off) return;
  if (waiver != nullptr) {
    finding.accepted_by = by_waiver;
    finding.accepted_because = fmt::format("{}:{}: {}", waiver->where.file, waiver->where.line, waiver->reason);
  } else if (has_entry || (can_be_accepted && accepts_all_)) {
    finding.accepted_by = has_entry ? by_baseline : by_new_baseline;
  }
  if (finding.accepted_by.empty()) return count(std::move(finding));
  accepted_.emplace(finding.subject.asset, finding);
}

void Verdict::reinstate_errors_of(const std::function<bool(const AssetId&)>& is_unbuilt) {
  const std::lock_guard lock(mutex_);
  std::erase_if(accepted_, [&](const auto& item) {
    if (item.second.accepted_by == by_waiver || item.second.severity != Severity::error || !is_unbuilt(item.first))
      return false;
    Finding finding = item.second;
    if (std::exchange(finding.accepted_by, "") == by_baseline)
      finding.message += " The baseline cannot accept it, as its asset was not built.";
    count(std::move(finding.stopping_build()));
    return true;
  });
}

void Verdict::note_idle(const std::string& rule_id) {
  const std::lock_guard lock(mutex_);
  idle_rules_.insert(rule_id);
}

bool Verdict::is_idle(const std::string& rule_id) const {
  const std::lock_guard lock(mutex_);
  return idle_rules_.contains(rule_id);
}

void Verdict::judge_use_of_waivers() {
  for (const Waiver& waiver : rules_.waivers)
    judge(subject_of(waiver), WaiverUse{waiver, used_waivers_.contains(&waiver) || is_idle(waiver.rule)});
}

Findings Verdict::accepted() const {
  const std::lock_guard lock(mutex_);
  return sorted_findings(accepted_.begin(), accepted_.end());
}

size_t Verdict::count_accepted_by_baseline() const {
  return std::count_if(accepted_.begin(), accepted_.end(),
                       [](const auto& item) { return item.second.accepted_by == by_baseline; });
}

void Verdict::hold(const AssetId& asset) {
  const std::lock_guard lock(mutex_);
  held_.insert(asset);
}

void Verdict::reject(const AssetId& asset) {
  const std::lock_guard lock(mutex_);
  rejected_.insert(asset);
}

bool Verdict::rejects(const AssetId& asset) const {
  const std::lock_guard lock(mutex_);
  return rejected_.contains(asset);
}

Findings Verdict::findings() const {
  const std::lock_guard lock(mutex_);
  return sorted_findings(findings_.begin(), findings_.end());
}

Findings Verdict::findings_of(const AssetId& asset) const {
  const std::lock_guard lock(mutex_);
  return sorted_findings(findings_.lower_bound(asset), findings_.upper_bound(asset));
}

}  // namespace bakewell
