#pragma once

#include <map>
#include <string>
#include <vector>

#include "driver/session.h"
#include "report/asset_changes.h"

namespace bakewell {

/// What one revision of a project holds of the assets that some files affect.
struct Revision {
  struct Entry {
    std::string file;  ///< That it is made from. Empty if it has none.
    Hash file_hash;
    bool has_changed_source = false;
    Figures figures;
  };

  std::map<AssetId, Entry> assets;
  std::set<AssetId> all_ids;
  Findings findings;  ///< Of the whole project.
};

/// The run must be of the whole project, and keep no graph, as figures come from facts.
Revision revision_of(const Session& session, const Names& changed_files);

AssetChanges changes_between(const Revision& before, const Revision& after);

}  // namespace bakewell
