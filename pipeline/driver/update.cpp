#include "driver/update.h"

#include <algorithm>

#include "core/groups.h"
#include "driver/baseline_use.h"
#include "driver/duplicates.h"
#include "driver/exhibits.h"
#include "driver/impact.h"
#include "driver/output_status.h"
#include "driver/sharding.h"
#include "driver/shown_findings.h"
#include "driver/stray_files.h"
#include "driver/studio_checks.h"
#include "driver/withholding.h"
#include "engine/timeline.h"
#include "loading/file_lists.h"
#include "os/clock.h"
#include "programs/program_reads.h"
#include "programs/workers.h"
#include "sources/files_in_use.h"

// The order of the batches is the order of this file. Each reads only the entries of those before it.

namespace bakewell {
namespace {

constexpr Index<Names> manifests_input{"manifests"};
constexpr Index<std::string> date_input{"date"};

/// By asset, for those that need others.
constexpr Index<bool> needing_index{"needing"};
constexpr UnitKind needs_unit{"needs"};

/// Whether some file may matter only in that a check's program reads it.
bool may_be_read_by_a_check(const Build& build, Names files) {
  if (build.settings.rules.checks.empty()) return false;
  std::erase_if(files, is_found_only_by_declaration);
  return !files_of_no_asset(build, files).empty();
}

/// So that the report of steps shows why an asset that was built is not published.
void skip_if_it_lacks_a_need(Build& build, const AssetId& id) {
  if (!build.graph.has(needing_index, id.text())) return;
  const AssetIds& needs = build.find(id)->needs;
  if (!std::all_of(needs.begin(), needs.end(), [&](const AssetId& other) { return build.is_sound(other); }))
    build.engine.skip(id, {"publish"});
}

class Update {
 public:
  Update(Session& session, const Request& request, const Selection& selection)
      : session_(session), build_(session.build), graph_(build_.graph), request_(request), selection_(selection) {}

  void set_up() {
    lend_workers(build_.engine, build_.settings.rules.import_limit_s);
    lend_programs(build_);
    follow_declarations(graph_);
    follow_questions(graph_);
    follow_contents(graph_);
    follow_findings(graph_);
    follow_outputs(build_);
    if (build_.is_for_page) follow_exhibits(graph_);
    graph_.follow(needing_index, needs_unit);
    build_.on_asset_made = [&build = build_, asks = request_.runs_checks && !request_.shard](const Asset& asset) {
      validate_ignored_sources(build, asset);
      if (!asset.needs.empty()) build.graph.put(needing_index, asset.subject.asset.text(), true);
      if (asks) pose_questions(build, asset);
      if (build.is_whole) put_contents(build, asset);
      if (build.is_for_page) put_exhibit(build, asset);
      if (!build.graph.is_kept()) return;
      put_files_in_use(build, asset);
      put_outputs(build, asset);
    };
  }

  void find_changes(const Project& project) {
    // A town has thousands of outputs, and to settle an edit of it leaves a core idle. Only a build has left them as
    // its graph knows them.
    const std::string output = join_path(build_.settings.root, build_.settings.output) + "/";
    graph_.find_changes(request_.heard, build_.goal == Goal::build ? output : "");
    forget_findings_of_last_run(build_);
    graph_.set_input(date_input, today());
    if (!graph_.is_kept()) return;
    // The project unit is given these with the settings, so this is how it learns that there are others.
    if (graph_.first(manifests_input) != project.manifest_files) graph_.make_stale(project_unit);
    graph_.set_input(manifests_input, project.manifest_files);
    once("stray rules", [&] {
      graph_.has(manifests_input);
      Findings mistakes;
      refuse_stray_rules(project, mistakes);
      if (!mistakes.empty()) throw InvalidProject();
    });
    refresh_kept_units(KeptUnitRank::first);
    if (graph_.is_due(project_unit)) build_.project();
    graph_.settle();
    refresh_kept_units(KeptUnitRank::second);
  }

  void make_assets() {
    open_baseline(build_, selection_.staged_files);
    Plan plan;
    once("declarations", [&] { plan = declare_assets(); });
    if (build_.has_world) update_world(build_, plan);
    for (const std::string& kind : graph_.find_late_changes()) {
      if (!only_compares_outputs(kind)) throw LateChange();
    }
    run_tasks(build_);
    run_lists(build_);
  }

  void validate_as_a_whole() {
    if (graph_.is_kept()) update_own_files_in_use(build_);
    for (const AssetKind* kind : all_kinds()) {
      const std::string name = "conclusion of " + std::string(kind->ids().front().kind.word());
      once(name.c_str(), [&] { kind->conclude(build_); });
    }
    validate_stray_files(build_, selection_);
    if (!build_.is_whole) session_.scope = scope_of(build_, selection_);
    once("namesakes", [&] { validate_namesakes(build_); });
    once("misnamed files", [&] { validate_misnamed_files(build_); });
    if (request_.runs_checks) run_checks();
    if (build_.is_whole && !selection_.whole) session_.scope = scope_of(build_, selection_);
    graph_.update(needs_unit, [&](const std::string& id) { skip_if_it_lacks_a_need(build_, AssetId::from_text(id)); });
    if (build_.is_whole) {
      validate_duplicates(build_);
      update_list_of_receipts(build_);
      once("lost namesakes", [&] { validate_lost_namesakes(build_); });
    }
    validate_receipts(build_, request_.receipts);
    validate_waivers();
    update_shown_findings(build_);
    if (request_.runs_checks) close_baseline(session_);
    update_shown_findings(build_);
    if (build_.is_for_page) update_exhibits(build_);
    // Not every check goes on to ask for them, and a long list of stale units would slow each later run down.
    if (graph_.is_kept() && build_.goal == Goal::check) update_output_status(build_);
  }

 private:
  void once(const char* name, const std::function<void()>& work) { graph_.update_one({name}, "", work); }

  void refresh_kept_units(KeptUnitRank rank) {
    for (const AnyKeptUnit* unit : AnyKeptUnit::all()) {
      if (unit->rank == rank) graph_.refresh(*unit, [&](const std::string& key) { return unit->compute(build_, key); });
    }
  }

  /// Returns whether any declaration has changed.
  bool redeclare_by_content(const Plan& plan, Declarations& declarations) {
    const bool may_want_any = names_undeclared_asset(declarations, selection_);
    const auto is_planned = [&](const AssetId& id) {
      return may_want_any || plan.wanted[declarations.index_of(id).value()];
    };
    std::vector<Redeclared> all;
    for (const AssetKind* kind : all_kinds()) all.push_back(kind->redeclare(build_, is_planned));
    std::erase_if(all, [](const Redeclared& own) { return own.declarations.empty() && own.withdrawn.empty(); });
    for (Redeclared& changes : all) declarations.revise(std::move(changes));
    return !all.empty();
  }

  Plan declare_assets() {
    Declarations declarations(build_.project());
    // Every shard must deal out the same declarations.
    const bool plans_all = build_.is_whole || request_.shard || selection_.may_affect_any_asset;
    const Selection planned = plans_all ? Selection{} : selection_;
    Plan plan = plan_selection(build_.project(), declarations, planned);
    if (redeclare_by_content(plan, declarations)) plan = plan_selection(build_.project(), declarations, planned);
    if (request_.shard) plan = plan_share(build_, declarations);
    build_.has_world = plan.needs_world;
    build_.has_all_declared = !contains(plan.wanted, false);
    put_declarations(build_, declarations, plan);
    return plan;
  }

  void run_checks() {
    // Only their answers tell what they read.
    const bool asks_of_all =
        !build_.is_whole && (selection_.may_affect_any_asset || may_be_read_by_a_check(build_, selection_.files));
    const Wanted wanted = [&](const AssetId& id) { return asks_of_all || session_.has_validated(id); };
    run_studio_checks(build_, wanted);
    // A check may have rejected what a list holds, and may be for that list too.
    run_lists(build_);
    run_studio_checks(build_, wanted);
    if (asks_of_all) session_.scope = scope_of(build_, selection_);
  }

  void validate_waivers() {
    if (build_.settings.rules.waivers.empty()) return;
    once("dates of waivers", [&] { build_.diagnostics.validate_dates_of_waivers(graph_.first(date_input).value()); });
    if (build_.is_whole) once("use of waivers", [&] { build_.diagnostics.validate_use_of_waivers(); });
  }

  Session& session_;
  Build& build_;
  Graph& graph_;
  const Request& request_;
  const Selection& selection_;
};

}  // namespace

void update_graph(Session& session, const Project& project, const Request& request, const Selection& selection,
                  Timeline* timeline) {
  Update update(session, request, selection);
  update.set_up();
  in_stage(timeline, "Finding changes", [&] { update.find_changes(project); });
  in_stage(timeline, "Building", [&] { update.make_assets(); });
  if (!request.shard) in_stage(timeline, "Checking", [&] { update.validate_as_a_whole(); });
}

}  // namespace bakewell
