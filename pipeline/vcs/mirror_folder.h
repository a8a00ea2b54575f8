#pragma once

#include <string>

#include "os/files.h"

namespace bakewell {

/// Removes a mirror however its run ends, as other tools may follow its links into the user's folders. What an editor
/// keeps from being removed is cleared by the next run.
struct MirrorRemoval {
  const std::string& folder;

  ~MirrorRemoval() { try_to_remove_tree(folder); }
};

}  // namespace bakewell
