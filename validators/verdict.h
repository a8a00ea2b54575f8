#pragma once

#include <mutex>
#include <set>
#include <string>

#include "project/rules.h"

namespace bakewell {

/// Collects findings, and applies a project's severities and waivers to them. Safe on any thread.
class Verdict {
 public:
  /// `today` is YYYY-MM-DD.
  Verdict(const Rules& rules, const std::string& today);

  /// An error among them keeps its asset from being published.
  void add(const Findings& findings);
  /// For findings that say nothing against what the asset would publish now.
  void add_harmless(const Findings& findings);

  /// Call once every asset has been judged.
  void report_unused_waivers();

  /// How many findings the baseline hid.
  size_t accepted_count() const { return accepted_; }
  bool rejects(const std::string& asset) const;
  /// In an order that does not depend on the threads'.
  Findings findings() const;

 private:
  void add(Finding finding, bool rejects_asset);

  const Rules& rules_;
  mutable std::mutex mutex_;
  Findings findings_;
  std::set<std::string> rejected_;
  std::set<const Waiver*> used_waivers_;
  std::map<std::string, int> baseline_left_;
  size_t accepted_ = 0;
};

}  // namespace bakewell
