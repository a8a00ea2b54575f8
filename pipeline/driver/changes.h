#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assets/build.h"
#include "world/ground_changes.h"

namespace bakewell {

/// How an asset differs from what the output folder's receipts say was published.
struct Change {
  Names reasons;
  bool ground_moved = false;
  std::optional<Vec2> at;
  /// A dry run has not made its files, and finds no change in anything that its receipt tells of.
  bool is_only_uncached = false;
};

/// Compares assets with their receipts, and traces what differs back to tiles, files and settings.
class Changes {
 public:
  explicit Changes(Build& build) : build_(build) {}

  /// No reasons if it is up to date.
  Change of(const AssetId& id) const;
  /// Published assets that the project no longer has.
  AssetIds abandoned() const;

 private:
  /// Null if it has none.
  const Receipt* receipt_of(const AssetId& id) const;
  /// The reads in an asset's receipt that no longer hold.
  const std::vector<ReadId>& broken_reads(const AssetId& id) const;
  /// Of the assets that it uses, and all that those need, the ones whose files are not those that are published.
  Names changed_under(const Asset& asset) const;
  ChangeCauses causes_of(const AssetId& id) const;
  Names stale_findings(const AssetId& id) const;

  Build& build_;
  // Filled in as they are asked for.
  mutable std::map<AssetId, std::optional<Receipt>> receipts_;
  mutable std::map<AssetId, std::vector<ReadId>> broken_reads_;
};

/// Whose receipts a run compares with their ground.
enum class Receipts {
  none,
  of_held,  ///< Those that a build leaves as they are.
  all,
};

/// Reports the published assets whose ground has moved.
void validate_receipts(Build& build, Receipts which);

}  // namespace bakewell
