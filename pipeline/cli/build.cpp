#include <fmt/format.h>

#include "cli/commands.h"
#include "steps/changes.h"

namespace bakewell {
namespace {

bool has_errors(const Session& session) {
  const Findings findings = session.build.verdict.findings();
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.severity == Severity::error && session.covers(finding.subject.asset);
  });
}

void publish_session(Session& session, Outcome& outcome) {
  Build& build = session.build;
  std::vector<Product> products;
  for (const auto& [id, asset] : build.assets) {
    if (!session.covers(id) || !build.is_publishable(id) || !asset.product || !asset.has_outputs) continue;
    products.push_back(*asset.product);
    if (const auto moved = id.starts_with("route/") ? describe_route_movement(build, products.back()) : std::nullopt)
      outcome.remarks.push_back(*moved);
  }
  const size_t changed = publish(
      build.engine, build.project.output, products, [&](const std::string& id) { return session.covers(id); },
      build.progress);
  if (changed > 0)
    outcome.remarks.push_back(fmt::format("Updated {} in {}.", counted(changed, "file"), build.project.output));
}

}  // namespace

ExitStatus build_command(const Options& options) {
  return report(options, options.dry_run ? Goal::dry_run : Goal::build, [&](Session& session, Outcome& outcome) {
    if (options.dry_run) return;
    if (options.only_if_clean && has_errors(session)) {
      outcome.remarks.emplace_back("There are errors, so the output folder is left as it was.");
    } else {
      publish_session(session, outcome);
    }
  });
}

}  // namespace bakewell
