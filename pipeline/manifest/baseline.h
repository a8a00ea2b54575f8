#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "manifest/baseline_file.h"

namespace bakewell {

/// An entry, and what a run has found out about it.
struct BaselineClaim {
  enum class Use {
    none,
    taken,
    outgrown,  ///< Its finding is there, but has got worse.
    returned,  ///< It is spent, and a finding like its own is there again.
  };

  BaselineEntry entry;  ///< A name that starts with `*/` stands for a file of that name in any folder.
  /// Where its source has moved to, and the asset that is declared from that, if any is.
  std::string new_source;
  std::string new_asset;
  bool is_move_in_doubt = false;  ///< Only the name is the same, so the figures must be too.
  bool is_spent = false;          ///< An earlier run found its fault mended.
  Use use = Use::none;
  size_t number = 0;  ///< Of its entry in the file.
};

/// A claim can take only a finding that is in one of its groups, so no more than those claims need be at hand.
Names groups_of(const BaselineClaim& claim);
/// The group of its asset, and then that of its own file.
std::pair<std::string, std::string> groups_of(const Finding& finding, const std::string& own_file);

/// Gives each of a project's accepted findings to the one fault that it stands for.
class Baseline {
 public:
  explicit Baseline(std::vector<BaselineClaim> claims = {});

  /// Whether it accepts the finding, which uses up one claim. If a claim all but does, the finding's message says why
  /// not. `own_file` is the file that stands for an asset with no declaration.
  bool take(Finding& finding, const std::string& own_file = "");

  /// The claim that the last `take` gave a `use`, or null. If it had no evidence, it has that of the finding.
  const BaselineClaim* last_used() const { return last_used_ ? &claims_[*last_used_] : nullptr; }

 private:
  std::vector<size_t> claims_like(const BaselineEntry& seen, const std::string& own_file) const;

  std::vector<BaselineClaim> claims_;
  std::multimap<std::string, size_t> by_key_;
  std::optional<size_t> last_used_;
};

}  // namespace bakewell
