#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "core/pattern_index.h"
#include "diagnostics/rule.h"
#include "manifest/baseline.h"

namespace bakewell {

// The values of `Finding::accepted_by`.
inline constexpr const char* by_waiver = "waiver";
inline constexpr const char* by_baseline = "baseline";
inline constexpr const char* by_new_baseline = "new baseline";  ///< No entry has it yet.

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

/// Facts of an entry of the baseline whose finding is gone.
struct SpentEntry {
  BaselineEntry entry;
};

/// Runs the rules, and applies a project's severities, waivers and baseline to what they find. Safe on any thread.
class Verdict {
 public:
  explicit Verdict(const Rules& rules);

  /// Call before anything is judged. With `accepts_all`, every finding that a baseline could accept is accepted.
  void begin(Baseline baseline, bool accepts_all);

  template <class Facts>
  void judge(const Subject& subject, const Facts& facts) {
    for (Finding& finding : Rule::check_all(rules_, subject, facts)) add(std::move(finding), subject.where.file);
  }

  /// One that was found by other means than a rule.
  void add(Finding finding, const std::string& own_file = "");
  /// That rule did not run on every asset, so its waivers and accepted findings may yet be needed.
  void note_idle(const std::string& rule_id);
  bool is_idle(const std::string& rule_id) const;

  /// Keeps an asset from being published, for a cause that has been reported.
  void reject(const AssetId& asset);

  /// Leaves an asset's outputs as they are, as it cannot be told whether they are to be published.
  void hold(const AssetId& asset);
  /// Lets the errors of those assets count, though the baseline has accepted them.
  void reinstate_errors_of(const std::function<bool(const AssetId&)>& is_unbuilt);
  /// Call once every asset has been judged.
  void judge_use_of_waivers();

  /// What the baseline and the waivers hide, sorted as `findings` are.
  Findings accepted() const;

  // Only while no task runs.
  size_t count_accepted_by_baseline() const;
  size_t rejected_count() const { return rejected_.size(); }
  const std::set<AssetId>& held() const { return held_; }
  const Baseline& baseline() const { return baseline_; }

  /// Whether an error keeps that asset from being published.
  bool rejects(const AssetId& asset) const;
  /// In an order that does not depend on the threads'.
  Findings findings() const;
  Findings findings_of(const AssetId& asset) const;

 private:
  /// Null if none does.
  const Waiver* waiver_of(const Finding& finding);
  void count(Finding finding);

  const Rules& rules_;
  PatternIndex waiver_index_;
  mutable std::mutex mutex_;
  std::multimap<AssetId, Finding> findings_;
  std::set<AssetId> rejected_;
  std::set<const Waiver*> used_waivers_;
  std::set<std::string> idle_rules_;
  std::set<AssetId> held_;
  Baseline baseline_;
  bool accepts_all_ = false;
  std::multimap<AssetId, Finding> accepted_;
};

}  // namespace bakewell
