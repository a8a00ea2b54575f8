#include "kinds/mesh/outlines.h"

namespace bakewell {
namespace {

MeshOutline import_outline(Build& build, const Declared<MeshSpec>& mesh) {
  return run_import(build, mesh).value.outline;
}

const KeptUnit outline_unit("outline", import_outline);

std::vector<OutlinedMesh> read_all_outlines(Build& build, const NoKey& /*key*/) {
  const auto& meshes = build.project().declared<MeshSpec>();
  std::vector<OutlinedMesh> all(meshes.size());
  build.run_shared("Reading skeletons", meshes.size(), [&](size_t number) {
    all[number] = {&meshes[number], &outline_of(build, meshes[number])};
  });
  return all;
}

constexpr SharedUnit all_outlines_unit({"all outlines"}, read_all_outlines);

}  // namespace

const MeshOutline& outline_of(Build& build, const Declared<MeshSpec>& mesh) { return build.get(outline_unit, mesh); }

const std::vector<OutlinedMesh>& all_outlines(Build& build) { return build.get(all_outlines_unit, {}); }

}  // namespace bakewell
