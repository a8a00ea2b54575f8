#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::mesh_texel_density {

constexpr ConventionKey density_key{
    .key = "texel_density",
    .form = ConventionKey::Form::least_and_most,
    .example = "[256, 1024]",
    .meaning = "the least and most texels a metre, as a mean over each material that has a colour map"};

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto wanted = context.convention(density_key);
  if (!wanted) return;
  const double least = wanted->numbers[0];
  const double most = wanted->numbers[1];
  for (const MaterialCover& cover : mesh.inspection.covers) {
    const auto density = mesh.texel_density_of(cover);
    if (!density || (*density >= least && *density <= most)) continue;
    const std::string message =
        fmt::format("Material '{}' has {:.0f} texels a metre, and should have from {:g} to {:g}.", cover.material,
                    *density, least, most);
    context.report_breach(*wanted, message)
        .naming({cover.material})
        .measuring("texels off", std::max(least - *density, *density - most));
  }
}

const Rule rule({.id = "mesh-texel-density",
                 .severity = Severity::error,
                 .finds = "A material whose colour map is coarser or finer on the mesh than a convention allows.",
                 .harm = "It looks blurred beside its neighbours, or wastes memory.",
                 .fix = "Scale its UVs or its texture, and check the size of the mesh.",
                 .conventions = {density_key}},
                check);

}  // namespace bakewell::mesh_texel_density
