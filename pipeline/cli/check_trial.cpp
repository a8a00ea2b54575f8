#include "cli/check_trial.h"

#include "driver/exhibits.h"
#include "formats/model_files.h"
#include "loading/load_project.h"
#include "os/files.h"
#include "sources/adopter.h"

namespace bakewell {
namespace {

/// The project's own state must not learn that a finding is gone, as the baseline would then accept it no more.
struct TrialState {
  TrialState() = default;
  TrialState(const TrialState&) = delete;
  TrialState& operator=(const TrialState&) = delete;
  ~TrialState() { try_to_remove_tree(folder); }

  const std::string folder = make_temporary_folder();
};

Project load_with_trial_file(const Options& options, const std::string& state, Findings& mistakes) {
  Project project = load_settings(find_project_root(options.folder), mistakes, state);
  const std::string folder = absolute_path(join_path(options.folder, options.trial_folder.value()));
  project.contents.edit<TrialFile>() = {project_path(project, options.folder, options.targets.front()),
                                        relative_path(folder, project.root)};
  load_manifests(project, mistakes);
  return project;
}

/// By the names of the asset's findings.
Json faulty_faces_of(Build& build, const std::string& asset) {
  for (const Kept<Exhibit>& kept : build.graph.entries(exhibits_index, asset)) {
    const Exhibit& exhibit = build.engine.values()[kept];
    const std::string key = parse_json(exhibit.fields).value("faces", "");
    for (const Attachment& attachment : exhibit.attachments) {
      if (attachment.key() == key) return parse_json(AttachmentMaker(build.engine, 0).make(attachment));
    }
  }
  return Json::object();
}

std::string json_with_faces(Build& build, const Outcome& outcome) {
  Json document = parse_json(outcome_json(outcome));
  std::map<std::string, Json> faces_by_asset;
  for (size_t number = 0; number < outcome.findings.size(); ++number) {
    const Finding& finding = outcome.findings[number];
    if (finding.names.empty()) continue;
    document["findings"][number]["names"] = finding.names;
    const auto [faces, is_new] = faces_by_asset.try_emplace(finding.subject.asset.text());
    if (is_new) faces->second = faulty_faces_of(build, faces->first);
    if (faces->second.contains(finding.names.front()))
      document["findings"][number]["faces"] = faces->second[finding.names.front()];
  }
  return json_text(document);
}

}  // namespace

ExitStatus check_trial_file(const Options& options) {
  if (options.targets.size() != 1 || !is_model_file(options.targets.front()) ||
      !is_file(absolute_path(join_path(options.folder, options.targets.front()))))
    throw UsageError("--in takes one model's file, as in `bakewell check ~/SM_Mug.glb --in props`");
  const TrialState state;
  Options adjusted = options;
  adjusted.is_for_page = options.json();
  adjusted.load = [&](Findings& mistakes) { return load_with_trial_file(options, state.folder, mistakes); };
  Outcome outcome;
  const ExitStatus status = answer(adjusted, Goal::check, options.targets, [&](Session& session) {
    outcome = {.findings = findings_of(options, session), .remarks = remarks_on(options, session)};
    // It is not saved yet, so no entry of the baseline is spent.
    std::erase_if(outcome.findings,
                  [](const Finding& finding) { return entry_of(finding.rule).topic == RuleEntry::Topic::baseline; });
    for (Finding& finding : outcome.findings) {
      if (!finding.plain_message.empty()) finding.message = finding.plain_message;
    }
    return options.json() ? json_with_faces(session.build, outcome)
                          : outcome_in_format(options, session.build.settings.root, outcome);
  });
  return status == exit_clean && outcome.count(Severity::error) > 0 ? exit_content_errors : status;
}

}  // namespace bakewell
