#include "kinds/mesh/model_import.h"

#include "formats/model_files.h"
#include "kinds/mesh/clip_files.h"
#include "programs/workers.h"

namespace bakewell {
namespace {

ModelSummary summarise_model(Build& build, const std::string& path) {
  StepContext unrecorded(build.engine);
  if (is_clip_file(build.settings.root, path)) return {.takes = read_model_clips(unrecorded, path)};
  std::optional<SourceFault> fault;
  const auto reply = import_model(unrecorded, path, {ModelChoice::Content::meshes}, fault);
  if (!reply) return {};
  ModelSummary summary{true, anatomy_of(reply->model)};
  for (const Animation& clip : reply->model.animations) summary.takes.push_back({clip.name});
  return summary;
}

}  // namespace

std::optional<ModelReply> import_model(StepContext& step, const std::string& path, const ModelChoice& choice,
                                       std::optional<SourceFault>& fault) {
  auto bytes = step.read_source(path, fault);
  if (!bytes) return std::nullopt;
  const ModelRequest request{step.project_root(), path, std::move(*bytes), choice, confinement_in_force()};
  auto reply = ask<ModelReply>(step, WorkerKind::model, request);
  for (const SideFile& file : reply.side_files) {
    if (!file.fault.empty()) {
      step.depend_on(file_read(file.path));
      step.mark_failed();
      fault = {SourceFault::Kind::unreadable, file.path, file.fault};
      return std::nullopt;
    }
    if (file.hash != Hash{} && step.is_misspelt(file.path)) {
      step.read_source(file.path, fault);
      return std::nullopt;
    }
    step.saw(file_read(file.path), file.hash);
  }
  if (reply.error.empty()) return reply;
  fault = {SourceFault::Kind::unreadable, path, reply.error};
  if (!reply.lost_file.empty()) step.read_source(reply.lost_file, fault);
  return std::nullopt;
}

bool is_clip_named(const std::string& clip, const std::string& name) {
  return clip == name || clip.ends_with("|" + name);
}

Names files_read(const std::vector<Read>& reads) {
  Names files;
  for (const Read& read : reads) {
    if (read.id.is(file_read)) files.push_back(read.id.name());
  }
  return files;
}

std::vector<ModelClip> read_model_clips(StepContext& step, const std::string& path) {
  std::optional<SourceFault> fault;
  const auto reply = import_model(step, path, {ModelChoice::Content::clips}, fault);
  if (!reply) return {};
  std::vector<ModelClip> clips;
  for (const Animation& clip : reply->model.animations) clips.push_back({clip.name, rig_of(reply->model, clip)});
  return clips;
}

const std::map<std::string, ModelSummary>& summaries_of(NewProject& project) {
  auto& summaries = project.notes.edit<std::map<std::string, ModelSummary>>();
  if (!summaries.empty()) return summaries;
  const Names paths = project.files_left(model_pattern);
  for (const std::string& path : paths) summaries[path] = {};
  run_each("Reading models", project.build.progress, paths.size(),
           [&](size_t i) { summaries.at(paths[i]) = summarise_model(project.build, paths[i]); });
  return summaries;
}

}  // namespace bakewell
