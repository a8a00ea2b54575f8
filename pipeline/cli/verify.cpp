#include <fmt/format.h>

#include "cli/commands.h"
#include "core/files.h"
#include "validators/output/rules.h"

namespace bakewell {
namespace {

/// By its bytes, whatever its date says.
std::optional<Hash> published_hash(const Project& project, const std::string& path) {
  const auto bytes = read_file(join_path(join_path(project.root, project.output), path));
  return bytes ? std::optional(hash_bytes(*bytes)) : std::nullopt;
}

Findings compare(Session& session, Outcome& outcome) {
  Build& build = session.build;
  Findings findings;
  for (const StepRecord& step : build.engine.differences()) {
    const auto asset = build.assets.find(step.asset);
    findings.push_back(report_step_differs(
        asset != build.assets.end() ? asset->second.subject : Subject{step.asset, {project_file}}, step.step));
  }
  size_t files = 0;
  const bool was_published =
      stamp_of(join_path(join_path(build.project.root, build.project.output), "index.json")).has_value();
  for (const Product* product : was_published ? session.products() : std::vector<const Product*>{}) {
    for (const OutputFile& file : product->files) {
      ++files;
      if (const auto hash = published_hash(build.project, file.path); hash != file.blob)
        findings.push_back(report_output_differs(build.assets.at(product->asset).subject, file.path, hash.has_value()));
    }
  }
  if (files + build.engine.compared_count() == 0)
    throw UsageError("there is nothing to compare with. Run `bakewell build` first, or name a --cache");
  outcome.remarks.push_back(fmt::format("Computed {} and {} again, and found {}.",
                                        counted(build.engine.compared_count(), "cached result"),
                                        counted(files, "published file"), counted(findings.size(), "difference")));
  return findings;
}

}  // namespace

ExitStatus verify_command(const Options& options) {
  Outcome outcome;
  const ExitStatus status = answer(options, Goal::verify, options.targets, [&](Session& session) {
    outcome = {};
    outcome.findings = compare(session, outcome);
    outcome.steps = session.build.engine.records();
    return outcome_in_format(options, session.build.project.root, outcome);
  });
  return status == exit_clean && !outcome.findings.empty() ? exit_content_errors : status;
}

}  // namespace bakewell
