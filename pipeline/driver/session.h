#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "assets/build.h"
#include "driver/cache_choice.h"
#include "driver/local_state.h"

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
  Names staged_files;  ///< They are checked even if no asset claims them.
  bool accepts_all =
      false;  ///< Every finding that a baseline could accept, so that those which it holds back show too.
};

/// Everything that a run computed, for a command to publish or explain.
struct Session {
  Build& build;

  bool whole = true;
  std::set<AssetId> scope;  ///< The assets that were asked for, and those that they stand on.

  Names files;
  SharedCache* shared = nullptr;
  Names folders;
  std::map<AssetId, AssetId> first_users;  ///< Of each asset that only serves others.
  /// Whether a finding may be due only to files that are not at hand.
  std::function<bool(const Finding&)> is_excused = [](const Finding&) { return false; };

  /// What there is to publish.
  std::vector<const Product*> products() const;
  bool covers(const AssetId& asset) const { return whole || scope.contains(asset); }
  bool covers(const Finding& finding) const;
  /// Those that it covers, each with its asset's source.
  Findings findings() const { return shown(build.verdict.findings()); }
  /// The same, of those that the baseline and the waivers hide.
  Findings accepted() const { return shown(build.verdict.accepted()); }
  /// The file that a finding's asset is made from, or else where it is declared.
  std::string source_of(const Finding& finding) const;

 private:
  Findings shown(Findings findings) const;
};

/// Builds all that the request needs, and hands the session to `use`.
void with_session(const Project& project, const Request& request, const std::function<void(Session&)>& use);

}  // namespace bakewell
