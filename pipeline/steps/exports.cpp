#include "steps/exports.h"

namespace bakewell {

void build_exports(Build& build, World& world, const Wanted& wanted) {
  const Project& project = build.project;
  for (const Landscape& landscape : world.terrain.landscapes) {
    const auto& declared = project.landscapes[find_named(project.landscapes, landscape.name).value()];
    for (const TerrainExportSpec& spec : declared.spec.exports) {
      const Subject subject{"export/" + landscape.name + "/" + spec.name, declared.subject.where};
      if (wanted(subject.asset)) export_terrain(build, world, landscape, spec, subject);
    }
  }
  if (project.engine && project.engine->spec.graph && wanted("graph/roads"))
    export_graph(build, world, {"graph/roads", project.engine->subject.where});
}

}  // namespace bakewell
