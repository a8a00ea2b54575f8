#pragma once

#include <optional>
#include <string>

#include "cli/commands.h"
#include "os/file_access_log.h"

namespace bakewell {

/// Lets a run that has nothing to do say so without reading the project.
///
/// A run of the whole project is itself a step, whose reads are all that it saw of the file system. If none of that has
/// changed, the run would find every step fresh and report the same findings.
class Replay {
 public:
  Replay(const Options& options, Goal goal);

  const std::string& root() const { return root_; }
  /// What the run would report, if an earlier one still stands. Otherwise starts to watch this one.
  std::optional<Outcome> recall();
  void remember(const Session& session, Outcome outcome) const;

 private:
  const Options& options_;
  std::string root_;
  std::string path_;
  Hash key_;
  std::optional<FileAccessLog> access_log_;
};

}  // namespace bakewell
