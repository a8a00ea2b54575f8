#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "core/pattern_index.h"
#include "diagnostics/rule.h"
#include "engine/graph.h"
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

/// What a finding has made of an entry of the baseline.
struct ClaimUse {
  size_t number = 0;
  BaselineClaim::Use use = BaselineClaim::Use::none;
  std::string evidence;
};

/// By asset. Those that are hidden are among them, with their `accepted_by`.
inline constexpr Index<Finding> findings_index{"findings"};
/// By each of its groups. It must be filled before anything is judged.
inline constexpr Index<BaselineClaim> claims_index{"claims"};
inline constexpr Index<ClaimUse> claim_uses_index{"claim uses"};

/// Runs the rules, applies a project's severities, waivers and baseline to what they find, and keeps the result in the
/// graph, with the unit that found it. Safe on any thread.
class Diagnostics {
 public:
  /// With `accepts_all`, every finding that a baseline could accept is accepted.
  Diagnostics(const Rules& rules, Graph& graph, bool accepts_all);

  // Only in a unit.

  template <class Facts>
  void validate(const Subject& subject, const Facts& facts) {
    for (Finding& finding : Rule::check_all(rules_, subject, facts)) add(std::move(finding), subject.where.file);
  }
  /// One that was found by other means than a rule. Returns whether it counts: it is neither off nor accepted.
  bool add(Finding finding, const std::string& own_file = "");
  /// That rule did not run on every asset, so its waivers and accepted findings may yet be needed.
  void note_idle(const std::string& rule_id);
  /// Keeps an asset from being published, for a cause that has been reported.
  void reject(const AssetId& asset);
  /// Leaves an asset's outputs as they are, as it cannot be told whether they are to be published.
  void hold(const AssetId& asset);

  void validate_dates_of_waivers(const std::string& today);
  /// Once every asset has been judged.
  void validate_use_of_waivers();

  /// Whether an error keeps that asset from being published. A unit that makes assets is told only of the errors that
  /// such units have found, and may ask only of assets that it follows.
  bool rejects(const AssetId& asset) const;

  // Of the batches that are over.

  /// Whether a unit that makes assets has rejected it, whatever later units have found.
  bool was_rejected_in_making(const AssetId& asset) const;
  bool is_idle(const std::string& rule_id) const;
  bool holds(const AssetId& asset) const;
  AssetIds held() const;
  bool holds_any() const;
  /// Those that count.
  Findings findings_of(const AssetId& asset) const;

 private:
  /// Null if none does.
  const Waiver* waiver_of(const Finding& finding);
  bool is_taken_by_baseline(Finding& finding, const std::string& own_file);

  const Rules& rules_;
  Graph& graph_;
  bool accepts_all_;
  PatternIndex waiver_index_;
  mutable std::mutex mutex_;
  std::set<AssetId> rejected_in_making_;
  std::map<std::pair<std::string, std::string>, Baseline> baselines_;  ///< By the groups of their claims.
};

/// Errors first, and then in an order that does not depend on the threads'.
bool is_listed_before(const Finding& a, const Finding& b);

}  // namespace bakewell
