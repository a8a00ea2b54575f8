#include <fmt/format.h>

#include "assets/asset_kind.h"
#include "cli/commands.h"
#include "driver/changes.h"
#include "report/last_build.h"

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
    } else if (session.build.assets().contains(id)) {
      steps[i].reason = joined(changes.of(id).reasons, "; ");
    }
    if (steps[i].reason.empty()) steps[i].reason = "something that it reads changed";
  }
  session.build.engine.state().set(last_build_key, to_bytes(steps));
}

void publish_session(Session& session, Outcome& outcome) {
  Build& build = session.build;
  const std::vector<const Product*> products = session.products();
  for (const Product* product : products) {
    const Asset& asset = build.assets().at(product->asset);
    if (const auto update = kind_of(product->asset)->describe_update(build, asset)) outcome.news.push_back(*update);
  }
  const size_t changed = publish(
      build.engine, build.project.output, products, [&](const AssetId& id) { return session.covers(id); },
      build.progress);
  if (changed > 0)
    outcome.news.push_back(fmt::format("Updated {} in {}.", counted(changed, "file"), build.project.output));
}

}  // namespace

ExitStatus build_command(const Options& options) {
  return report_or_replay(
      options, options.dry_run ? Goal::dry_run : Goal::build, [&](Session& session, Outcome& outcome) {
        if (options.dry_run) return;
        if (options.shard) {
          if (session.shared->has_failed())
            throw MachineError(
                "this shard's work did not all reach the shared cache, so the last build will do it again");
          outcome.remarks.push_back(
              fmt::format("Shard {} of {} is done. A `build` with the same cache publishes, and reports the findings.",
                          options.shard->index + 1, options.shard->count));
        } else if (options.only_if_clean && Outcome{findings_of(options, session)}.count(Severity::error) > 0) {
          outcome.remarks.emplace_back("There are errors, so the output folder is left as it was.");
        } else {
          remember_for_report(session);
          publish_session(session, outcome);
        }
      });
}

}  // namespace bakewell
