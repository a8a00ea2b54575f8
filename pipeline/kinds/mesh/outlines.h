#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "kinds/mesh/import_step.h"

namespace bakewell {

/// The outline of any declared mesh, whether or not this run builds it. Each is imported when it is first asked for.
/// Safe on any thread.
class MeshOutlines {
 public:
  explicit MeshOutlines(Build& build);
  static MeshOutlines& of(const Build& build);

  /// `mesh` must be one of the project's own. The outline is empty if it cannot be read.
  const MeshOutline& outline(const Declared<MeshSpec>& mesh);
  /// In parallel. A task of the graph may call it.
  void read_all();

 private:
  struct Slot {
    std::once_flag once;
    MeshOutline outline;
  };

  Build& build_;
  std::vector<Slot> slots_;
  std::atomic<bool> has_all_ = false;
};

}  // namespace bakewell
