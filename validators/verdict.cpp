#include "validators/verdict.h"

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

Verdict::Verdict(const Rules& rules) : rules_(rules), baseline_left_(rules.baseline) {
  // One that has expired still waives, so that the date changes no output.
  for (const Waiver& waiver : rules.waivers) judge(subject_of(waiver), WaiverDate{waiver, today()});
}

void Verdict::add(Finding finding) {
  if (const auto given = rules_.severities.find(finding.rule); given != rules_.severities.end())
    finding.severity = given->second;
  const std::lock_guard lock(mutex_);
  bool waived = false;
  for (const Waiver& waiver : rules_.waivers) {
    if (waiver.rule != finding.rule || !name_matches(waiver.asset_pattern, finding.subject.asset.text())) continue;
    used_waivers_.insert(&waiver);
    waived = true;
  }
  if (waived || finding.severity == Severity::off) return;
  if (!entry_of(finding.rule).is_always_an_error && baseline_left_.take(finding)) {
    ++accepted_;
    return;
  }
  if (finding.severity == Severity::error && entry_of(finding.rule).withdraws_asset)
    rejected_.insert(finding.subject.asset);
  findings_.emplace(finding.subject.asset, finding);
}

void Verdict::spare_waivers_of(const std::string& rule_id) {
  const std::lock_guard lock(mutex_);
  for (const Waiver& waiver : rules_.waivers) {
    if (waiver.rule == rule_id) used_waivers_.insert(&waiver);
  }
}

void Verdict::judge_use_of_waivers() {
  for (const Waiver& waiver : rules_.waivers)
    judge(subject_of(waiver), WaiverUse{waiver, used_waivers_.contains(&waiver)});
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
