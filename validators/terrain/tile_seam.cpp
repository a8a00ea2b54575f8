#include <fmt/format.h>

#include "validators/rule.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

const Rule rule("tile-seam", "Neighbouring tiles that disagree on the edge row that they share.",
                "The game shows a crack between them. The tile with the most such edges is left out as a hole.",
                "Export both tiles together, so that an edit at the edge reaches both.");

}  // namespace

Findings report_misfit(const Subject& landscape, Misfit misfit) {
  switch (misfit) {
    case Misfit::rows_reversed:
      return {rule.found(
          landscape, "Its rows of tiles meet only in the opposite order.", {},
          "Say `rows: up` if tile y0 is at the bottom of the picture, and remove that if it is at the top.")};
    case Misfit::edges_not_shared:
      return {rule.found(landscape, "No tile on a slope repeats its neighbour's edge row.", {},
                         "If they were exported without shared edges, as Unreal 5 does, say `shared_edges: false`.")};
    case Misfit::edges_shared:
      return {rule.found(landscape, "It says `shared_edges: false`, but every tile repeats its neighbour's edge row.",
                         {}, "Remove `shared_edges: false`.")};
    case Misfit::none:
      break;
  }
  return {};
}

Findings report_seam(const Subject& tile, const std::string& path, const std::string& neighbour_path,
                     const Seam& seam) {
  return {rule.found(
      tile,
      fmt::format("{} and {} differ at {} of their shared edge, by up to {:.3f} m at {}.", path, neighbour_path,
                  counted(static_cast<size_t>(seam.samples), "sample"), seam.worst_m, place_text(seam.worst_at)),
      seam.worst_at)};
}

}  // namespace bakewell
