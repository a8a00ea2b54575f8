#include "formats/fbx/reader.h"
#include "formats/fbx/records.h"
#include "formats/gltf_reader.h"
#include "geometry/meshes/tidy.h"
#include "os/process.h"
#include "workers/model/assimp_reader.h"
#include "workers/model/draco_decoder.h"

// Reads models. It is a program of its own, so that a file that crashes or hangs its importer costs only that file.
namespace bakewell {
namespace {

/// Assimp takes an OBJ file whose materials are missing for a plain grey one.
Names lost_material_libraries(const ModelRequest& request, const ModelReply& reply) {
  Names lost;
  for (const SideFile& file : reply.side_files) {
    if (extension_of(file.path) != ".mtl") continue;
    if (file.hash != Hash{}) return {};
    if (lost.empty() && request.bytes.find("usemtl") != std::string::npos) lost.push_back(file.path);
  }
  return lost;
}

void import(const ModelRequest& request, ModelReply& reply) {
  confine(request.confinement);
  SideFiles files(request, reply);
  const bool gltf = request.bytes.starts_with("glTF") || extension_of(request.path) == ".gltf" ||
                    extension_of(request.path) == ".glb";
  const auto read_buffer = [&](const std::string& name) {
    const std::string path = path_named_in(request.path, name);
    auto bytes = files.read(path);
    if (bytes && !is_lfs_pointer(*bytes)) return std::move(*bytes);
    reply.lost_file = path;
    throw FormatError("it needs " + path);
  };
  using Content = ModelChoice::Content;
  const ModelChoice& choice = request.choice;
  if (gltf) {
    reply.model = read_gltf(request.bytes, read_buffer, decode_draco);
  } else if (request.bytes.starts_with(fbx_magic) || extension_of(request.path) == ".fbx") {
    reply.model = read_fbx(request.bytes, choice.content != Content::meshes);
  } else {
    reply.model = read_with_assimp(request.path, files);
  }
  if (choice.content == Content::clips) return tidy_clips(reply.model);
  if (choice.content == Content::meshes) {
    for (Animation& animation : reply.model.animations) animation = {animation.name};
  }
  if (choice.has_srgb_colours) reply.model.notes.has_srgb_colours = *choice.has_srgb_colours;
  reply.weight_faults = tidy_meshes(reply.model, {choice.nodes, choice.influences, gltf});
  reply.lost_materials = lost_material_libraries(request, reply);
}

ModelReply answer(const ModelRequest& request) {
  ModelReply reply;
  try {
    import(request, reply);
  } catch (const std::bad_alloc&) {
    // Another machine may have the memory, so this must be a failure, which is not cached.
    throw;
  } catch (const std::exception& error) {
    reply.model = {};
    reply.error = *error.what() != '\0' ? error.what() : "the importer gave no reason";
  }
  return reply;
}

}  // namespace
}  // namespace bakewell

int main() {
  using namespace bakewell;
  return serve_requests([](std::string_view request) { return to_bytes(answer(from_bytes<ModelRequest>(request))); });
}
