#pragma once

#include <string>

#include "diagnostics/rule.h"
#include "tests/support/testing.h"

namespace bakewell {

/// Runs one rule on facts that a test makes up.
class RuleCheck {
 public:
  /// `limits` is what a rules file would have under the rule's id, such as `90` or `{most: 5}`.
  explicit RuleCheck(std::string id, const std::string& limits = "");
  /// With one entry under `conventions`, on line 2, that has those keys.
  static RuleCheck with_convention(std::string id, const std::string& keys);

  template <class Facts>
  Findings findings(const Facts& facts) const {
    return own(Rule::check_all(rules_, {IdKind("asset")("tested"), {"manifest.yaml", 1}}, facts));
  }
  template <class Facts>
  bool passes(const Facts& facts) const {
    return findings(facts).empty();
  }
  /// Fails the test unless there is exactly one.
  template <class Facts>
  Finding finding(const Facts& facts) const {
    return only(findings(facts));
  }
  template <class Facts>
  std::string message(const Facts& facts) const {
    return finding(facts).message;
  }

 private:
  Findings own(Findings findings) const;
  static Finding only(const Findings& findings);

  std::string id_;
  Rules rules_;
};

}  // namespace bakewell
