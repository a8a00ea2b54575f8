#include <fmt/format.h>

#include "cli/commands.h"
#include "os/files.h"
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
  const auto subject_of = [&](const std::string& id) {
    return build.assets.contains(id) ? build.assets.at(id).subject : Subject{id, {project_file}};
  };
  for (const StepRecord& step : build.engine.differences())
    findings.push_back(report_step_differs(subject_of(step.asset), step.step));
  auto files = files_to_publish(session.products());
  if (!session.whole) files.erase(index_name);
  if (!is_folder(join_path(build.project.root, build.project.output))) files.clear();
  for (const auto& [path, wanted] : files) {
    if (const auto hash = published_hash(build.project, path); hash != wanted.second)
      findings.push_back(report_output_differs(subject_of(wanted.first), path, hash.has_value()));
  }
  if (files.empty() && build.engine.compared_count() == 0)
    throw UsageError(
        "neither the output folder nor a cache holds anything to compare with. Run `bakewell build` first");
  outcome.remarks.push_back(
      fmt::format("Computed {} and {} again, and found {}.", counted(build.engine.compared_count(), "cached result"),
                  counted(files.size(), "published file"), counted(findings.size(), "difference")));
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
