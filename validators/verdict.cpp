#include "validators/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "project/baseline.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule waiver_expired("waiver-expired", "A waiver whose `until` date has passed.",
                          "What it hides was meant to be mended by now.",
                          "Mend the fault and remove the waiver, or agree a later date.");
const Rule waiver_unused("waiver-unused", "A waiver that matches no finding.",
                         "It would hide that fault if it came back.", "Remove it, or correct its `asset`.");

}  // namespace

Verdict::Verdict(const Rules& rules, const std::string& today) : rules_(rules), baseline_left_(rules.baseline) {
  // It still waives, so that the date changes no output.
  for (const Waiver& waiver : rules.waivers) {
    if (waiver.until.empty() || waiver.until >= today) continue;
    add(waiver_expired.found({waiver.asset_pattern, waiver.where},
                             fmt::format("The waiver of {} ran out on {}. Its reason was: {}", waiver.rule,
                                         waiver.until, waiver.reason)),
        false);
  }
}

void Verdict::add(Finding finding, bool rejects_asset) {
  finding.severity = rules_.severities.at(finding.rule);
  const std::lock_guard lock(mutex_);
  bool waived = false;
  for (const Waiver& waiver : rules_.waivers) {
    if (waiver.rule != finding.rule || !name_matches(waiver.asset_pattern, finding.subject.asset)) continue;
    used_waivers_.insert(&waiver);
    waived = true;
  }
  if (waived || finding.severity == Severity::off) return;
  if (const auto left = baseline_left_.find(fingerprint(finding)); left != baseline_left_.end() && left->second-- > 0) {
    ++accepted_;
    return;
  }
  if (rejects_asset && finding.severity == Severity::error) rejected_.insert(finding.subject.asset);
  findings_.push_back(std::move(finding));
}

void Verdict::add(const Findings& findings) {
  for (const Finding& finding : findings) add(finding, true);
}

void Verdict::add_harmless(const Findings& findings) {
  for (const Finding& finding : findings) add(finding, false);
}

void Verdict::report_unused_waivers() {
  for (const Waiver& waiver : rules_.waivers) {
    // Whether these arise depends on the command.
    if (used_waivers_.contains(&waiver) || waiver.rule.starts_with("bake-")) continue;
    add(waiver_unused.found({waiver.asset_pattern, waiver.where},
                            fmt::format("There is no {} for this waiver to hide.", waiver.rule)),
        false);
  }
}

bool Verdict::rejects(const std::string& asset) const {
  const std::lock_guard lock(mutex_);
  return rejected_.contains(asset);
}

Findings Verdict::findings() const {
  const std::lock_guard lock(mutex_);
  Findings sorted = findings_;
  std::sort(sorted.begin(), sorted.end(), [](const Finding& a, const Finding& b) {
    return std::tie(b.severity, a.rule, a.subject.asset, a.message) <
           std::tie(a.severity, b.rule, b.subject.asset, b.message);
  });
  return sorted;
}

}  // namespace bakewell
