#include "kinds/mesh/texture_finder.h"

#include <algorithm>
#include <set>
#include <utility>

#include "formats/worker_messages.h"
#include "os/listing.h"

namespace bakewell {
namespace {

/// The paths of all the project's files that have a name, which is in lower case.
constexpr ReadKind named_read("named");

}  // namespace

TextureFinder::TextureFinder(Build& build) : build_(build) {
  build.engine.provide(named_read, [this](const std::string& name) { return hash_values(files_named(name)); });
}

const Names& TextureFinder::files_named(const std::string& lower_name) {
  std::call_once(listed_, [&] {
    const Project& project = build_.project;
    for (const std::string& path :
         list_files(project.root, "", [&](const std::string& folder) { return folder != project.output; })) {
      by_name_[lower_case(file_name_of(path))].push_back(path);
    }
  });
  static const Names none;
  const auto found = by_name_.find(lower_name);
  return found == by_name_.end() ? none : found->second;
}

std::string TextureFinder::find(const std::string& stored_path, const std::string& model_path, StepContext& step) {
  const std::string name = file_name_of(stored_path);
  for (const std::string& relative : {normal_path(stored_path), name}) {
    std::string path = normal_path(join_path(folder_of(model_path), relative));
    if (path.starts_with('/')) continue;
    if (stamp_of(join_path(build_.project.root, path)) && !build_.engine.file_hashes().is_misspelt(path)) return path;
    step.saw(file_read(path), {});
  }
  step.depend_on(named_read(lower_case(name)));
  const Names& candidates = files_named(lower_case(name));
  const Names folders = split(model_path, '/');
  const auto nearness = [&](const std::string& path) {
    const Names parts = split(path, '/');
    return std::pair(std::mismatch(parts.begin(), parts.end(), folders.begin(), folders.end()).first - parts.begin(),
                     -count_of(parts));
  };
  const auto nearest =
      std::max_element(candidates.begin(), candidates.end(),
                       [&](const std::string& a, const std::string& b) { return nearness(a) < nearness(b); });
  return nearest == candidates.end() ? "" : *nearest;
}

Names TextureFinder::load_textures(Model& model, const std::string& model_path, int most_size, StepContext& step) {
  std::set<int> used;
  for (const Part& part : model.parts) {
    if (part.material < 0) continue;
    for (const int texture : model.materials[part.material].textures) used.insert(model.textures[texture].image);
  }
  Names missing;
  for (int number = 0; number < count_of(model.images); ++number) {
    Image& image = model.images[number];
    std::string bytes = std::exchange(image.bytes, "");
    if (!used.contains(number)) continue;
    std::optional<SourceFault> fault;
    if (const std::string path = bytes.empty() ? find(image.path, model_path, step) : ""; !path.empty())
      bytes = step.read_source(path, fault).value_or("");
    ImageReply reply;
    if (fault && fault->kind == SourceFault::Kind::lfs_pointer) reply.error = "it is a Git LFS pointer";
    if (fault && fault->kind == SourceFault::Kind::unreadable) reply.error = fault->detail;
    if (!bytes.empty())
      reply = ask<ImageReply>(build_.image_workers,
                              ImageRequest{ImageRequest::Task::prepare_texture, image.path, bytes, most_size}, step);
    if (bytes.empty() || !reply.error.empty()) {
      missing.push_back(file_name_of(image.path) + (reply.error.empty() ? "" : " (" + reply.error + ")"));
    } else {
      image.bytes = reply.bytes.empty() ? std::move(bytes) : std::move(reply.bytes);
    }
  }
  return missing;
}

}  // namespace bakewell
