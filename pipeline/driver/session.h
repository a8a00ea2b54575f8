#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "assets/build.h"
#include "driver/aliases.h"
#include "driver/cache_choice.h"
#include "driver/changes.h"
#include "loading/local_state.h"

namespace bakewell {

struct Request {
  std::string folder = ".";
  Goal goal = Goal::check;
  Names targets;  ///< Asset ids, patterns of them, or files. None means everything.
  int jobs = 0;
  Progress progress;
  std::optional<Names> files;  ///< Only what these affect. They need not exist.
  CacheChoice cache;
  std::optional<Shard> shard;
  std::optional<int64_t> memory_bytes;
  std::string trace_file;
  bool runs_programs = true;  ///< Those that the project names.
  bool runs_checks = true;
  bool is_for_page = false;  ///< As `Build` has it.
  Names staged_files;        ///< They are checked even if no asset claims them.
  /// Every finding that a baseline could accept, so that those which it holds back show too.
  bool accepts_all = false;
  Receipts receipts = Receipts::none;
  /// The run starts from the graph that the last one left, and needs only what `load_settings` gives. It validates
  /// the whole project, so it takes no `targets`, and `files` only choose what it reports. It keeps no asset's facts.
  bool keeps_graph = false;
  std::optional<HeardChanges> heard;
};

/// With `Request::keeps_graph`: the project has mistakes, which `load_project` will list.
struct InvalidProject : std::runtime_error {
  InvalidProject() : std::runtime_error("the project is invalid") {}
};

/// Everything that a run computed, for a command to publish or explain.
struct Session {
  Build& build;

  bool whole = true;        ///< Whether it reports on everything.
  std::set<AssetId> scope;  ///< The assets that were asked for, and those that they stand on.

  Names files;
  SharedCache* shared = nullptr;
  Names folders;
  /// Whether a finding may be due only to files that are not at hand. It may be empty.
  std::function<bool(const Finding&)> is_excused;

  bool covers(const AssetId& asset) const { return whole || scope.contains(asset); }

  bool has_validated(const AssetId& asset) const { return build.is_whole || covers(asset); }
  /// Those that it covers, each with its asset's source.
  Findings findings() const;
  /// The same, of those that the baseline and the waivers hide.
  Findings accepted() const;

 private:
  bool covers(const Finding& finding) const;
  Findings shown(std::vector<ShownFinding> all) const;
};

/// Builds all that the request needs, and hands the session to `use`.
void with_session(const Project& project, const Request& request, const std::function<void(Session&)>& use);

}  // namespace bakewell
