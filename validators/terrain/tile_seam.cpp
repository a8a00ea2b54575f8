#include "validators/rule.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

const Rule rule("tile-seam", "Neighbouring tiles that disagree on the edge row that they share.",
                "The game shows a crack between them. The tile with the most such edges is left out as a hole.",
                "Export both tiles together, so that an edit at the edge reaches both.");

}  // namespace

Findings report_seam(const Subject& tile, const std::string& path, const std::string& neighbour_path,
                     const Seam& seam) {
  return {rule.found(
      tile,
      fmt::format("{} and {} differ at {} of their shared edge, by up to {:.3f} m at {}.", path, neighbour_path,
                  counted(static_cast<size_t>(seam.samples), "sample"), seam.worst_m, place_text(seam.worst_at)),
      seam.worst_at)};
}

}  // namespace bakewell
