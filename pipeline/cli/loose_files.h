#pragma once

#include "cli/commands.h"
#include "os/temporary_folder.h"

namespace bakewell {

/// Whether the options name models or packages that no project is to declare.
bool are_loose_files(const Options& options);

/// A project of only those, with a temporary folder for its state.
class LooseProject {
 public:
  explicit LooseProject(Options typed);
  LooseProject(const LooseProject&) = delete;
  LooseProject& operator=(const LooseProject&) = delete;
  ~LooseProject() = default;

  Options options;  ///< They load it, and have what to report on as their targets.

 private:
  TemporaryFolder state_;
  Project project_;
};

}  // namespace bakewell
