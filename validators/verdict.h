#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "validators/rule.h"

namespace bakewell {

/// Facts of a waiver, before any asset is judged.
struct WaiverDate {
  Waiver waiver;
  std::string today;  ///< YYYY-MM-DD.
};

/// And once all of them are.
struct WaiverUse {
  Waiver waiver;
  bool hid_a_finding = false;
};

/// Runs the rules, and applies a project's severities, waivers and baseline to what they find. Safe on any thread.
class Verdict {
 public:
  explicit Verdict(const Rules& rules);

  template <class Facts>
  void judge(const Subject& subject, const Facts& facts) {
    for (Finding& finding : Rule::check_all(rules_, subject, facts)) add(std::move(finding));
  }

  /// One that was found by other means than a rule.
  void add(Finding finding);
  /// That rule did not run on every asset, so its waivers may yet be needed.
  void spare_waivers_of(const std::string& rule_id);

  /// Keeps an asset from being published, for a cause that has been reported.
  void reject(const AssetId& asset);

  /// Call once every asset has been judged.
  void judge_use_of_waivers();

  /// How many findings the baseline hid.
  size_t accepted_count() const { return accepted_; }
  /// Only while no task runs.
  size_t rejected_count() const { return rejected_.size(); }
  /// Whether an error keeps that asset from being published.
  bool rejects(const AssetId& asset) const;
  /// In an order that does not depend on the threads'.
  Findings findings() const;
  Findings findings_of(const AssetId& asset) const;

 private:
  const Rules& rules_;
  mutable std::mutex mutex_;
  std::multimap<AssetId, Finding> findings_;
  std::set<AssetId> rejected_;
  std::set<const Waiver*> used_waivers_;
  Baseline baseline_left_;
  size_t accepted_ = 0;
};

}  // namespace bakewell
