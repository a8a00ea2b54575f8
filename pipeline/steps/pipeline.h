#pragma once

#include <functional>
#include <set>
#include <string>

#include "steps/world.h"

namespace bakewell {

struct Request {
  std::string folder = ".";
  Goal goal = Goal::check;
  Names targets;  ///< Asset ids, patterns of them, or files. None means everything.
  int jobs = 0;
  Progress progress;
  std::optional<Names> files;  ///< Only what these affect. They need not exist.
};

/// Everything that a run computed, for a command to publish or explain.
struct Session {
  Build& build;
  World& world;
  bool whole = true;
  std::set<std::string> scope;  ///< The assets that were asked for, and those that they stand on.

  Names files;

  bool covers(const std::string& asset) const { return whole || scope.contains(asset); }
  bool covers(const Finding& finding) const;
};

/// Creates a folder for local state that git ignores, and returns it.
std::string prepare_state_folder(std::string folder);

/// Runs every stage that the request needs, and hands the session to `use`.
void with_session(const Project& project, const Request& request, const std::function<void(Session&)>& use);

/// The assets that a change to a file could touch.
std::set<std::string> assets_touched_by(const Build& build, const std::string& file);

/// A path as the user typed it, as a path from the project's folder.
std::string project_path(const Project& project, const std::string& start_folder, const std::string& typed);

}  // namespace bakewell
