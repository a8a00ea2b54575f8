#include <fmt/format.h>

#include "assets/asset_kind.h"
#include "cli/commands.h"
#include "driver/changes.h"
#include "driver/publishing.h"
#include "engine/publisher.h"
#include "report/last_build.h"
#include "report/presenter.h"

namespace bakewell {
namespace {

/// Call before publishing, while the old receipts can still say why.
void remember_for_report(Session& session) {
  std::vector<RebuiltStep> steps;
  for (const StepRecord& step : session.build.engine.records()) {
    if (step.result != StepResult::fresh && step.result != StepResult::skipped) steps.push_back({step});
  }
  if (steps.empty()) return;
  const Changes changes(session.build);
  for (size_t i = 0; i < steps.size(); ++i) {
    const AssetId& id = steps[i].step.asset;
    if (i > 0 && steps[i - 1].step.asset == id) {
      steps[i].reason = steps[i - 1].reason;
    } else if (session.build.find(id) != nullptr) {
      steps[i].reason = joined(changes.of(id).reasons, "; ");
    }
    if (steps[i].reason.empty()) steps[i].reason = "something that it reads changed";
  }
  session.build.engine.state().set(last_build_key, to_bytes(steps));
}

void publish_session(Session& session, const Publication& plan, Outcome& outcome) {
  Build& build = session.build;
  for (const auto& [path, entry] : plan.to_write) {
    const Asset& asset = *build.find(entry.asset);
    if (!asset.product || asset.product->files.empty() || path != asset.product->files.front().path) continue;
    const auto* presenter = dynamic_cast<const Presenter*>(kind_of(entry.asset));
    if (const auto update = presenter != nullptr ? presenter->describe_update(build, asset) : std::nullopt)
      outcome.news.push_back(*update);
  }
  const size_t changed = publish_plan(session, plan);
  if (!plan.to_set_aside.empty()) {
    outcome.news.push_back(fmt::format("Kept a copy in {} of {} that Bakewell had not written so: {}.", replaced_folder,
                                       counted(plan.to_set_aside.size(), "file"), listed(plan.to_set_aside, 3)));
  }
  Names withdrawn;
  for (const auto& [path, entry] : plan.to_remove) {
    if (path == receipt_path(entry.asset)) withdrawn.push_back(entry.asset.text());
  }
  if (!withdrawn.empty())
    outcome.news.push_back(fmt::format("Withdrew {}: {}.", counted(withdrawn.size(), "asset"), listed(withdrawn, 5)));
  if (changed > 0)
    outcome.news.push_back(fmt::format("Updated {} in {}.", counted(changed, "file"), build.settings.output));
}

void finish_shard(const Shard& shard, const Session& session, Outcome& outcome) {
  if (session.shared->has_failed())
    throw MachineError("this shard's work did not all reach the shared cache, so the last build will do it again");
  outcome.remarks.push_back(
      fmt::format("Shard {} of {} is done. A `build` with the same cache publishes, and reports the findings.",
                  shard.index + 1, shard.count));
}

}  // namespace

ExitStatus build_command(const Options& options) {
  Options adjusted = options;
  adjusted.can_keep_graph = true;
  adjusted.receipts = Receipts::of_held;
  return report(adjusted, options.dry_run ? Goal::dry_run : Goal::build, [&](Session& session, Outcome& outcome) {
    if (options.shard) return finish_shard(*options.shard, session, outcome);

    const auto plan = plan_publishing(session, options.overwrite);
    if (options.dry_run || !plan) return;
    if (options.only_if_clean && Outcome{findings_of(options, session)}.count(Severity::error) > 0) {
      outcome.remarks.emplace_back("There are errors, so the output folder is left as it was.");
      return;
    }
    remember_for_report(session);
    publish_session(session, *plan, outcome);
  });
}

}  // namespace bakewell
