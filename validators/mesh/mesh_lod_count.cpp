#include <fmt/format.h>

#include "kinds/mesh/facts.h"
#include "validators/rule.h"

namespace bakewell::mesh_lod_count {

constexpr ConventionKey least_levels{.key = "lods",
                                     .form = ConventionKey::Form::whole_number,
                                     .example = "3",
                                     .meaning = "the fewest levels, whether authored, generated or left to the engine",
                                     .range = {1, 16}};

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto least = context.convention(least_levels);
  const int levels = count_of(mesh.chain.levels);
  if (!least || levels >= least->numbers[0]) return;
  const std::string message =
      fmt::format("It has {}, and should have at least {:g}.", counted(levels, "level"), least->numbers[0]);
  const std::string fix = fmt::format(
      "Give its manifest entry `lods: {:g}`, or author levels named _LOD0, _LOD1 and so on.", least->numbers[0]);
  context.report_breach(*least, message, fix).measuring("levels lacking", least->numbers[0] - levels);
}

const Rule rule({.id = "mesh-lod-count",
                 .severity = Severity::error,
                 .finds = "A mesh with fewer levels than a convention asks for.",
                 .harm = "It costs as much far away as close by.",
                 .fix = "Give it `lods`, or author more levels.",
                 .conventions = {least_levels}},
                check);

}  // namespace bakewell::mesh_lod_count
