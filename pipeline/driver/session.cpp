#include "driver/session.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/groups.h"
#include "driver/selection.h"
#include "driver/shown_findings.h"
#include "driver/studio_checks.h"
#include "driver/update.h"
#include "engine/memory_budget.h"
#include "engine/timeline.h"
#include "loading/load_project.h"
#include "loading/other_projects.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/files.h"
#include "os/memory_limit.h"
#include "os/run_program.h"
#include "os/system.h"
#include "programs/workers.h"

namespace bakewell {
namespace {

constexpr int most_attempts = 4;

// Beside what its step says that it needs, a thread has its workers and its share of the tiles in memory.
constexpr int64_t memory_for_each_job = int64_t{128} << 20U;

Selection selection_of(const ProjectSettings& project, const Request& request) {
  Selection selection{.whole = request.targets.empty() && !request.files};
  for (const std::string& target : request.targets) {
    const std::string path = project_path(project, request.folder, target);
    stamp_of(join_path(project.root, path)) ? selection.files.push_back(path) : selection.targets.push_back(target);
    if (is_folder(join_path(project.root, path))) selection.folders[target] = path;
  }
  selection.typed_files = selection.files;
  for (const std::string& file : request.files.value_or(Names{}))
    selection.files.push_back(project_path(project, request.folder, file));
  for (const std::string& file : request.staged_files)
    selection.staged_files.push_back(relative_path(file, project.root));
  return selection;
}

/// The shared cache to which all that the graph's units have computed has been offered. Zeros if there is none.
constexpr Index<Hash> cache_input{"shared cache"};

Hash identity_of_cache(const EngineSetup& setup) {
  const bool uploads = setup.shared != nullptr && setup.mode == EngineSetup::Mode::normal;
  const Hash identity = uploads ? setup.shared->identity() : Hash{};
  return uploads && setup.shared->has_failed() ? Hash{} : identity;
}

/// A check computes less than a build, the page wants more than either, and git's index is another tree, so each has a
/// graph of its own. A dry run borrows the build's.
GraphSetup kept_graph_of(const ProjectSettings& project, const Request& request) {
  GraphSetup graph{request.goal == Goal::check ? "check" : "build",
                   hash_values(project.root, stamp_of(own_program("bakewell")), library_versions(), project.fingerprint,
                               request.runs_programs),
                   {{project.state}}};
  if (request.is_for_page) graph.name = "page";
  if (project.is_of_index()) {
    graph.name = "staged";
    graph.unwatched.except = staged_tree_folder(project.state);
  }
  if (const std::string cache = request.cache.resolve(project.checkout, project.cache); !cache.empty())
    append(graph.unwatched.folders, Names{cache + "/ac", cache + "/cas"});
  return graph;
}

bool is_traced_check(const Rules& rules, const std::string& rule) {
  const auto check = rules.checks.find(rule);
  return check != rules.checks.end() && check->second.is_traced;
}

/// For a run that keeps no graph: asks those that others have kept.
bool may_a_check_read_any(Build& build, Request request, const Names& files) {
  const auto& checks = build.settings.rules.checks;
  if (files.empty() || checks.empty()) return false;
  const auto is_traced = [](const auto& check) { return check.second.is_traced; };
  if (request.runs_programs && std::any_of(checks.begin(), checks.end(), is_traced) && !can_trace_programs())
    return true;
  for (const Goal goal : {Goal::check, Goal::build}) {
    request.goal = goal;
    try {
      const Graph stored(build.engine.state(), kept_graph_of(build.settings, request));
      for (const auto& check : files_seen_by_checks(stored)) {
        const auto was_seen = [&](const std::string& file) { return check.second.contains(file); };
        if (std::any_of(files.begin(), files.end(), was_seen)) return true;
      }
    } catch (const GraphDamaged&) {
      return true;
    }
  }
  return false;
}

void attempt_session(const Project& project, const Request& request, const EngineSetup& setup,
                     const std::function<void(Session&)>& use) {
  std::optional<Project> loaded;
  const auto load = [&](Build& loading) -> const Project& {
    if (!request.keeps_graph) return project;
    Findings mistakes;
    loaded.emplace(project).contents.edit<LoadingRun>().build = &loading;
    load_manifests(*loaded, mistakes);
    if (!mistakes.empty()) throw InvalidProject();
    return *loaded;
  };
  Build build(project,
              {request.goal, request.progress, request.shard.value_or(Shard{}), request.accepts_all, setup, load});
  build.runs_programs = request.runs_programs;
  build.is_for_page = request.is_for_page;
  build.is_used_by_another_project = use_by_other_projects(project);
  if (const auto filled = build.graph.first(cache_input)) {
    const Hash cache = identity_of_cache(setup);
    if (cache != Hash{} && cache != *filled) throw GraphDamaged("another cache is to be offered every result");
  }
  Selection selection = selection_of(project, request);
  selection.may_affect_any_asset = !request.keeps_graph && may_a_check_read_any(build, request, selection.files);
  Session session{build, selection.whole && !request.shard, {}, selection.files, setup.shared};
  build.is_whole = session.whole || request.keeps_graph;
  for (const auto& [target, folder] : selection.folders) session.folders.push_back(folder);
  try {
    update_graph(session, project, request, selection, setup.timeline);
    in_stage(setup.timeline, "Publishing and reporting", [&] { use(session); });
    if (request.keeps_graph) build.graph.set_input(cache_input, identity_of_cache(setup));
  } catch (...) {
    build.engine.abandon();
    throw;
  }
  build.engine.finish();
  if (setup.timeline != nullptr) setup.timeline->set_unit_counts(build.graph.run_counts());
}

}  // namespace

bool Session::covers(const Finding& finding) const {
  if (is_excused && is_excused(finding)) return false;
  const RuleEntry& rule = entry_of(finding.rule);
  if (rule.is_always_an_error) return true;
  // A commit can bring such an error to a file that it does not touch.
  if (rule.needs_whole_project && finding.severity == Severity::error && build.settings.is_of_index()) return true;
  // Nothing tells whether it held this asset against one of the files.
  const bool is_of_blind_check = build.has_untraced_program && is_traced_check(build.settings.rules, finding.rule);
  if (is_of_blind_check && finding.severity == Severity::error && !files.empty()) return true;
  const auto concerns_file = rule.concerns_file;
  const auto names_it = [&](const std::string& file) {
    return is_within(file, finding.subject.where.file) || (concerns_file != nullptr && concerns_file(finding, file));
  };
  const auto holds_it = [&](const std::string& folder) {
    return finding.subject.where.line == 0 && lies_in(build.settings, finding.subject.where.file, folder);
  };
  return covers(finding.subject.asset) || std::any_of(files.begin(), files.end(), names_it) ||
         std::any_of(folders.begin(), folders.end(), holds_it);
}

Findings Session::shown(std::vector<ShownFinding> all) const {
  std::erase_if(all, [&](const ShownFinding& item) {
    if (whole && !is_excused) return false;
    Finding as_found = item.finding;
    as_found.subject.where = item.found_at;
    return !covers(as_found);
  });
  return folded_by_alias(std::move(all));
}

Findings Session::findings() const { return shown(findings_that_count(build)); }

Findings Session::accepted() const { return shown(accepted_findings(build)); }

void with_session(const Project& project, const Request& request, const std::function<void(Session&)>& use) {
  using Mode = EngineSetup::Mode;
  const auto shared = request.cache.open(project.checkout, project.cache, request.shard.has_value());
  if (request.shard && (!shared || request.cache.read_only))
    throw UsageError("a shard hands its work on through a shared cache, so it needs a --cache that it may write to");
  const int64_t memory_bytes = request.memory_bytes.value_or(usable_memory_bytes() / 4 * 3);
  const int jobs = static_cast<int>(
      std::clamp<int64_t>(memory_bytes / (2 * memory_for_each_job), 1, request.jobs > 0 ? request.jobs : core_count()));
  MemoryBudget memory(memory_bytes - jobs * memory_for_each_job);
  std::optional<Timeline> timeline;
  EngineSetup setup{.root = project.root,
                    // Shards may run side by side in one project.
                    .state_folder = prepare_state_folder(project.state) +
                                    (request.shard ? fmt::format("/shards/{}", request.shard->index + 1) : ""),
                    .blob_folder = blob_folder(project),
                    .salt = library_versions(),
                    .mode = request.goal == Goal::dry_run  ? Mode::dry_run
                            : request.goal == Goal::verify ? Mode::verify
                                                           : Mode::normal,
                    .offers_again = request.shard.has_value(),
                    .most_cache_bytes = project.local_cache_bytes,
                    .shared = shared.get(),
                    .memory = &memory,
                    .timeline = request.trace_file.empty() ? nullptr : &timeline.emplace(),
                    .graph = request.keeps_graph ? kept_graph_of(project, request) : GraphSetup{}};
  const FileLock lock = lock_state(setup.state_folder);
  for (int attempt = 1;; ++attempt) {
    try {
      with_jobs(jobs, [&] { attempt_session(project, request, setup, use); });
      break;
    } catch (const GraphDamaged&) {
      if (std::exchange(setup.graph.starts_afresh, true)) throw;
    } catch (const LateChange&) {
      setup.graph.may_find_changes_late = false;
    } catch (const BlobLost& loss) {
      setup.graph.starts_afresh = true;
      if (attempt >= most_attempts) throw MachineError(std::string(loss.what()) + "; delete " + project.state);
      // A result that needs a blob which it does not list would come back for ever.
      if (setup.checks_blobs && !request.shard) {
        setup.shared = nullptr;
        remove_file(setup.state_folder + "/state.db");
      }
      setup.checks_blobs = true;
    }
  }
  if (setup.timeline != nullptr) write_named_file(absolute_path(request.trace_file), setup.timeline->json());
}

}  // namespace bakewell
