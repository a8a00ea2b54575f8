#include <fmt/format.h>

#include "core/geometry.h"
#include "diagnostics/rule.h"
#include "kinds/mesh/facts.h"

namespace bakewell::mesh_uv_overlap {

constexpr ConventionKey lightmap_set{
    .key = "lightmap_uv",
    .form = ConventionKey::Form::whole_number,
    .example = "1",
    .meaning = "that UV set, counted from 0, lies in 0 to 1 and does not overlap itself within a node",
    .range = {0, 7}};

// Exporters round their UVs.
constexpr double most_beyond = 1e-3;
constexpr double most_overlap_share = 1e-3;
constexpr double most_collapsed_share = 0.01;

void check(const MeshFacts& mesh, RuleContext& context) {
  const auto wanted = context.convention(lightmap_set);
  if (!wanted) return;
  const auto set = static_cast<size_t>(wanted->numbers[0]);
  const std::vector<UvLayout> layouts = mesh.soundness().uv_layouts;
  if (set >= layouts.size()) {
    const std::string message = fmt::format("It has {}, so no set {} for its lightmap. They count from 0.",
                                            counted(layouts.size(), "UV set"), set);
    context.report_breach(*wanted, message, "Add a UV set for its lightmap, and export it.").naming({"absent"});
    return;
  }
  const UvLayout& layout = layouts[set];
  const double percent = round_to(100 * layout.overlap_share, 10);
  Names faults;
  if (layout.collapsed_share > most_collapsed_share)
    faults.push_back(fmt::format("gives no area to {:.0f}% of its surface", 100 * layout.collapsed_share));
  if (layout.beyond > most_beyond) faults.push_back(fmt::format("reaches {:.3g} outside 0 to 1", layout.beyond));
  if (layout.overlap_share > most_overlap_share)
    faults.push_back(fmt::format("overlaps itself on {:.3g}% of what it covers, where {:g}% may",
                                 100 * layout.overlap_share, 100 * most_overlap_share));
  if (faults.empty()) return;
  context.report_breach(*wanted, fmt::format("Its UV set {} is for its lightmap, but {}.", set, listed(faults)))
      .measuring("percent", percent)
      .measuring("beyond", round_to(layout.beyond, 100));
}

const Rule rule({.id = "mesh-uv-overlap",
                 .severity = Severity::error,
                 .finds = "A lightmap's UV set that is absent, overlaps itself, or leaves 0 to 1.",
                 .harm = "Faces that share texels share their baked light and shadow.",
                 .fix = "Unwrap that set again, so that each face has its own place within 0 to 1.",
                 .conventions = {lightmap_set}},
                check);

}  // namespace bakewell::mesh_uv_overlap
