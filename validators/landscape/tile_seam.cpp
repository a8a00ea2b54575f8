#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::tile_seam {

void check_landscape(const LandscapeFacts& landscape, RuleContext& context) {
  switch (landscape.misfit) {
    case Misfit::rows_reversed:
      context.report("Its rows of tiles meet only in the opposite order.", {},
                     "Say `rows: up` if tile y0 is at the bottom of the picture, and remove that if it is at the top.");
      return;
    case Misfit::edges_not_shared:
      context.report("No tile on a slope repeats its neighbour's edge row.", {},
                     "If they were exported without shared edges, as Unreal 5 does, say `shared_edges: false`.");
      return;
    case Misfit::edges_shared:
      context.report("It says `shared_edges: false`, but every tile repeats its neighbour's edge row.", {},
                     "Remove `shared_edges: false`.");
      return;
    case Misfit::none:
      break;
  }
}

void check_seam(const SeamFacts& facts, RuleContext& context) {
  const Seam& seam = facts.seam;
  const std::string message = fmt::format(
      "{} and {} differ at {} of their shared edge, by up to {:.3f} m at {}.", facts.path, facts.neighbour_path,
      counted(static_cast<size_t>(seam.samples), "sample"), seam.worst_m, place_text(seam.worst_at));
  context.report(message, seam.worst_at)
      .naming({facts.path, facts.neighbour_path})
      .measuring("samples", seam.samples)
      .measuring("metres", round_to(seam.worst_m, 1000));
}

const Rule rule(
    {.id = "tile-seam",
     .severity = Severity::error,
     .finds = "Neighbouring tiles that disagree on the edge row that they share.",
     .harm = "The game shows a crack between them. The tile with the most such edges is left out as a hole.",
     .fix = "Export both tiles together, so that an edit at the edge reaches both."},
    check_landscape, check_seam);

}  // namespace bakewell::tile_seam
