#include "kinds/mesh/model_import.h"

#include <fmt/format.h>

#include "core/json_fwd.h"
#include "formats/model_files.h"

namespace bakewell {

std::optional<ModelReply> import_model(Build& build, StepContext& step, const std::string& path,
                                       const ModelChoice& choice, std::optional<SourceFault>& fault) {
  auto bytes = step.read_source(path, fault);
  if (!bytes) return std::nullopt;
  ModelReply reply =
      ask<ModelReply>(build.model_workers, ModelRequest{build.project.root, path, std::move(*bytes), choice}, step);
  for (const SideFile& file : reply.side_files) {
    if (!file.fault.empty()) {
      step.depend_on(file_read(file.path));
      step.mark_failed();
      fault = {SourceFault::Kind::unreadable, file.path, file.fault};
      return std::nullopt;
    }
    if (file.hash != Hash{} && build.engine.file_hashes().is_misspelt(file.path)) {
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

bool adopt_model(const std::string& path, const std::string& section, NewProject& project) {
  if (!is_model_file(path)) return false;
  project.add_entry(section, "model", without_extension(file_name_of(path)),
                    fmt::format(" {{source: {}}}\n", json_quoted(path)));
  return true;
}

}  // namespace bakewell
