#pragma once

#include <set>

#include "driver/session.h"

namespace bakewell {

/// What a session cannot judge without the files that a partial clone lacks.
class UnfetchedFiles {
 public:
  /// `committed` are the files that the commit adds, changes or deletes. Both lists are sorted.
  UnfetchedFiles(const Session& session, Names unfetched, const Names& committed);

  /// Those that may need such a file.
  const std::set<AssetId>& assets() const { return assets_; }
  /// All findings of those assets are excused. But where the commit touches one's source, only those that name nothing
  /// but such files are.
  bool excuse(const Finding& finding) const;

 private:
  Names paths_;
  std::set<AssetId> assets_;
  std::set<AssetId> committed_assets_;
};

}  // namespace bakewell
