#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"
#include "kinds/package/facts.h"

namespace bakewell::mesh_lod_count {

constexpr ConventionKey least_levels{.key = "lods",
                                     .form = ConventionKey::Form::whole_number,
                                     .example = "3",
                                     .meaning = "the fewest levels, whether authored, generated or left to the engine",
                                     .range = {1, 16}};

void check_count(int levels, const Convention& least, const std::string& fix, RuleContext& context) {
  if (levels >= least.numbers[0]) return;
  const std::string message =
      fmt::format("It has {}, and should have at least {:g}.", counted(levels, "level"), least.numbers[0]);
  context.report_breach(least, message, fix).measuring("levels lacking", least.numbers[0] - levels);
}

void check_mesh(const MeshFacts& mesh, RuleContext& context) {
  const auto least = context.convention(least_levels);
  if (!least) return;
  const std::string fix =
      mesh.sets_levels
          ? fmt::format("Ask for at least {:g} levels in its manifest entry, or in that of the mesh which it matches.",
                        least->numbers[0])
          : fmt::format("Give its manifest entry `lods: {:g}`, or author levels named _LOD0, _LOD1 and so on.",
                        least->numbers[0]);
  check_count(count_of(mesh.chain.levels), *least, fix, context);
}

void check_package(const PackageFacts& facts, RuleContext& context) {
  const auto& mesh = facts.package.mesh;
  // Nanite needs no levels.
  if (!mesh || mesh->is_nanite) return;
  if (const auto least = context.convention(least_levels, facts.package.class_name))
    check_count(mesh->levels, *least, "Raise Number of LODs in its LOD Settings in the editor, and apply that.",
                context);
}

const Rule rule({.id = "mesh-lod-count",
                 .severity = Severity::error,
                 .finds = "A mesh with fewer levels than a convention asks for.",
                 .harm = "It costs as much far away as close by.",
                 .fix = "Give it `lods`, or author more levels.",
                 .conventions = {least_levels}},
                check_mesh, check_package);

}  // namespace bakewell::mesh_lod_count
