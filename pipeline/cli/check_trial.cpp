#include "cli/check_trial.h"

#include "core/groups.h"
#include "driver/declarations.h"
#include "driver/exhibits.h"
#include "formats/model_files.h"
#include "loading/load_project.h"
#include "os/temporary_folder.h"
#include "sources/adopter.h"

namespace bakewell {
namespace {

Project load_with_trial_file(const Options& options, const std::string& state, Findings& mistakes) {
  Project project = load_settings(find_project_root(options.folder), mistakes, state);
  const std::string folder = absolute_path(join_path(options.folder, options.trial_folder.value()));
  project.contents.edit<TrialFile>() = {project_path(project, options.folder, options.targets.front()),
                                        relative_path(folder, project.root)};
  load_manifests(project, mistakes);
  return project;
}

/// Only that is built. What stands on it, such as a placement and so the whole world, would keep the artist waiting.
AssetId id_of_trial_file(const Project& project) {
  const Declarations declarations(project);
  for (const Declaration& declaration : declarations.all()) {
    const Names& sources = declaration.inputs.sources;
    if (!sources.empty() && sources.front() == project.contents.get<TrialFile>().path)
      return declaration.inputs.subject.asset;
  }
  throw UsageError("--in takes a model that has a mesh in it");
}

/// Its own and its textures', in plain words.
Findings findings_of_trial(const Options& options, const Session& session, const AssetId& id) {
  Findings findings = findings_of(options, session);
  std::erase_if(findings, [&](const Finding& finding) {
    const AssetId& asset = finding.subject.asset;
    // It is not saved yet, so no entry of the baseline is spent.
    return (asset != id && !contains(session.build.find(id)->needs, asset)) ||
           entry_of(finding.rule).topic == RuleEntry::Topic::baseline;
  });
  for (Finding& finding : findings) {
    if (!finding.plain_message.empty()) finding.message = finding.plain_message;
  }
  return findings;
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

std::string json_with_faces(const Outcome& outcome, const Json& faces) {
  Json document = parse_json(outcome_json(outcome));
  for (size_t number = 0; number < outcome.findings.size(); ++number) {
    const Names& names = outcome.findings[number].names;
    Json& finding = document["findings"][number];
    finding["names"] = names;
    if (!names.empty() && faces.contains(names.front())) finding["faces"] = faces[names.front()];
  }
  return json_text(document);
}

}  // namespace

ExitStatus check_trial_file(const Options& options) {
  if (options.targets.size() != 1 || !is_model_file(options.targets.front()) ||
      !is_file(absolute_path(join_path(options.folder, options.targets.front()))))
    throw UsageError("--in takes one model's file, as in `bakewell check ~/SM_Mug.glb --in props`");
  // The project's own state must not learn that a finding is gone, as the baseline would then accept it no more.
  const TemporaryFolder state;
  Findings mistakes;
  Project project = load_with_trial_file(options, state.path, mistakes);
  if (!mistakes.empty()) return report_mistakes(options, project, mistakes);
  const AssetId id = id_of_trial_file(project);
  Options adjusted = options;
  adjusted.is_for_page = options.json();
  adjusted.load = [&](Findings& /*mistakes*/) { return project; };
  Outcome outcome;
  const ExitStatus status = answer(adjusted, Goal::check, {id.text()}, [&](Session& session) {
    outcome = {.findings = findings_of_trial(options, session, id), .remarks = remarks_on(options, session)};
    return options.json() ? json_with_faces(outcome, faulty_faces_of(session.build, id.text()))
                          : outcome_in_format(options, project.root, outcome);
  });
  return status == exit_clean && outcome.count(Severity::error) > 0 ? exit_content_errors : status;
}

}  // namespace bakewell
