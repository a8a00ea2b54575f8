#include "driver/session.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/groups.h"
#include "driver/baseline_use.h"
#include "driver/other_projects.h"
#include "driver/selection.h"
#include "driver/sharding.h"
#include "driver/stray_files.h"
#include "driver/streets.h"
#include "driver/studio_checks.h"
#include "driver/withholding.h"
#include "engine/memory_budget.h"
#include "engine/timeline.h"
#include "os/clock.h"
#include "os/console.h"
#include "os/files.h"
#include "os/memory_limit.h"
#include "os/process.h"

namespace bakewell {
namespace {

constexpr int most_attempts = 4;

// Beside what its step says that it needs, a thread has its workers and its share of the tiles in memory.
constexpr int64_t memory_for_each_job = int64_t{128} << 20U;

/// Whether the project makes an error of what only a run of all its assets can find.
bool has_gate_on_whole_project(const Rules& rules) {
  return std::any_of(rules.severities.begin(), rules.severities.end(), [](const auto& rule) {
    return rule.second == Severity::error && entry_of(rule.first).needs_whole_project;
  });
}

Selection selection_of(const Project& project, const Request& request) {
  const bool gates_commit = project.root != project.checkout && has_gate_on_whole_project(project.rules);
  Selection selection{.whole = request.targets.empty() && (!request.files || gates_commit)};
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

/// So that the report of steps shows why an asset that was built is not published.
void skip_assets_that_lack_a_need(Build& build) {
  const auto is_lost = [&](const AssetId& other) { return !build.is_publishable(other); };
  for (const auto& [id, asset] : build.assets()) {
    if (std::any_of(asset.needs.begin(), asset.needs.end(), is_lost)) build.engine.skip(id, {"publish"});
  }
}

/// Whether some file may matter only in that a check's program reads it.
bool may_be_read_by_a_check(const Build& build, const Names& files) {
  if (build.project.rules.checks.empty()) return false;
  std::set<std::string> others;
  for (const std::string& file : files) {
    if (!is_found_only_by_declaration(file) && !contains(build.project.manifest_files, file)) others.insert(file);
  }
  if (others.empty()) return false;
  for (const auto& entry : build.assets()) {
    for (const std::string& source : entry.second.sources) others.erase(source);
  }
  return !others.empty();
}

void run_checks(Session& session, const Declarations& declarations, const Selection& selection) {
  Build& build = session.build;
  // Only their answers tell what they read.
  const bool asks_of_all = may_be_read_by_a_check(build, selection.files);
  run_studio_checks(build, [&](const AssetId& id) { return asks_of_all || session.covers(id); });
  if (asks_of_all) session.scope = scope_of(build, declarations, selection);
}

std::map<AssetId, AssetId> first_users_of_served(const Build& build) {
  std::map<AssetId, AssetId> users;
  for (const auto& [id, asset] : build.assets()) {
    for (const AssetId& other : asset.needs) {
      if (const Asset* served = build.find(other); served != nullptr && served->serves_others)
        users.try_emplace(other, id);
    }
  }
  return users;
}

/// For the assets that list others, once some of those have been rejected or held since.
void revise_lists(Build& build, const Declarations& declarations, bool has_new_rejections) {
  for (const Declaration& declaration : declarations.all()) {
    const AssetId& id = declaration.inputs.subject.asset;
    if (!declaration.lists_what_is_published || build.find(id) == nullptr) continue;
    if (has_new_rejections) {
      Asset asset{declaration.inputs};
      declaration.build(build, asset);
      build.add(std::move(asset));
    }
    const AssetIds& uses = build.find(id)->uses;
    if (std::any_of(uses.begin(), uses.end(), [&](const AssetId& other) { return build.is_held(other); }))
      build.verdict.hold(id);
  }
}

/// All that can be judged only once every task is over.
void judge_as_a_whole(Session& session, const Declarations& declarations, const Selection& selection,
                      bool runs_checks) {
  Build& build = session.build;
  const size_t rejected_before = build.verdict.rejected_count();
  judge_ignored_sources(build);
  judge_namesakes(build);
  if (runs_checks) run_checks(session, declarations, selection);
  revise_lists(build, declarations, build.verdict.rejected_count() > rejected_before);
  reinstate_unbuilt(build);
  skip_assets_that_lack_a_need(build);
  withhold_unneeded(build);
  session.first_users = first_users_of_served(build);
  if (session.whole) {
    judge_duplicates(build);
    judge_lost_namesakes(build);
    build.verdict.judge_use_of_waivers();
  }
  if (runs_checks) close_baseline(session);
}

/// Returns whether any declaration was replaced.
bool redeclare_by_content(Build& build, const Plan& plan, Declarations& declarations) {
  const auto is_planned = [&](const AssetId& id) { return plan.wanted[declarations.index_of(id).value()]; };
  bool has_changed = false;
  for (const AssetKind* kind : all_kinds()) {
    for (Declaration& declaration : kind->redeclare(build, is_planned)) {
      declarations.replace(std::move(declaration));
      has_changed = true;
    }
  }
  return has_changed;
}

void attempt_session(const Project& project, const Request& request, const EngineSetup& setup,
                     const std::function<void(Session&)>& use) {
  const auto stage = [&](const char* name, const std::function<void()>& work) {
    const int64_t start_ns = steady_clock_ns();
    work();
    if (setup.timeline != nullptr) setup.timeline->add(name, "stage", start_ns);
  };
  const Selection selection = selection_of(project, request);
  Build build(project, request.goal, request.progress, setup, request.shard.value_or(Shard{}));
  build.runs_programs = request.runs_programs;
  build.is_used_by_another_project = use_by_other_projects(project);
  Declarations declarations(project);
  build.verdict.begin(open_baseline(build, declarations, selection.staged_files), request.accepts_all);
  Session session{build, selection.whole && !request.shard, {}, selection.files, setup.shared};
  for (const auto& [target, folder] : selection.folders) session.folders.push_back(folder);
  try {
    recall_what_checks_saw(build);
    // One model may be what a check holds the others against.
    const Selection planned = has_a_check_seen_any(build, selection.files) ? Selection{} : selection;
    for (const AssetKind* kind : all_kinds()) kind->prepare(build);
    // Every shard must deal out the same declarations.
    Plan plan = plan_selection(project, declarations, request.shard ? Selection{} : planned);
    if (redeclare_by_content(build, plan, declarations)) plan = plan_selection(project, declarations, planned);
    if (request.shard) plan = plan_share(declarations, *request.shard);
    stage("Building", [&] { run_plan(build, declarations, plan); });
    if (!request.shard) judge_stray_files(build, selection);
    if (!selection.whole) session.scope = scope_of(build, declarations, selection);
    if (!request.shard)
      stage("Checking", [&] { judge_as_a_whole(session, declarations, selection, request.runs_checks); });
    stage("Publishing and reporting", [&] { use(session); });
  } catch (...) {
    // What was computed is sound, whatever stopped the run.
    build.engine.state().save();
    throw;
  }
  build.engine.finish();
}

}  // namespace

std::vector<const Product*> Session::products() const {
  std::vector<const Product*> all;
  for (const auto& [id, asset] : build.assets()) {
    if (covers(id) && build.is_publishable(id) && asset.has_outputs && !build.is_held(id))
      all.push_back(&*asset.product);
  }
  return all;
}

bool Session::covers(const Finding& finding) const {
  if (is_excused(finding)) return false;
  const RuleEntry& rule = entry_of(finding.rule);
  if (rule.is_always_an_error) return true;
  const auto concerns_file = rule.concerns_file;
  const auto names_it = [&](const std::string& file) {
    return is_within(file, finding.subject.where.file) || (concerns_file != nullptr && concerns_file(finding, file));
  };
  const auto holds_it = [&](const std::string& folder) {
    return finding.subject.where.line == 0 && lies_in(build.project, finding.subject.where.file, folder);
  };
  return covers(finding.subject.asset) || std::any_of(files.begin(), files.end(), names_it) ||
         std::any_of(folders.begin(), folders.end(), holds_it);
}

std::string Session::source_of(const Finding& finding) const {
  const Asset* asset = build.find(finding.subject.asset);
  if (asset == nullptr) return finding.subject.where.file;
  // An image from inside a model is found there.
  if (const auto user = first_users.find(finding.subject.asset); user != first_users.end() && asset->sources.empty())
    asset = build.find(user->second);
  return asset->sources.empty() ? asset->subject.where.file : asset->sources.front();
}

Findings Session::shown(Findings findings) const {
  std::erase_if(findings, [&](const Finding& finding) { return !covers(finding); });
  for (Finding& finding : findings) finding.source = source_of(finding);
  show_by_street(build, findings);
  return findings;
}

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
                    .timeline = request.trace_file.empty() ? nullptr : &timeline.emplace()};
  const FileLock lock = lock_state(setup.state_folder);
  for (int attempt = 1;; ++attempt) {
    try {
      with_jobs(jobs, [&] { attempt_session(project, request, setup, use); });
      break;
    } catch (const BlobLost& loss) {
      if (attempt == most_attempts) throw MachineError(std::string(loss.what()) + "; delete " + project.state);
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
