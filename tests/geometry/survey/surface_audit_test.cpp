#include "geometry/survey/surface_audit.h"

#include "tests/support/slab.h"
#include "tests/support/small_network.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Of the second piece, with a road that is driven east along y = 3.
std::map<DefectKind, Defect> defects_beside(const Piece& second, const StructureForm& form = {}) {
  SurfaceAudit audit({{0, 0}, {64, 64}}, usual_standards().road_limits);
  audit.add(road_id("first"), slab({{0, 0}, {10, 6}}, 0, 0));
  audit.add(road_id("second"), second);
  audit.check_pieces();
  audit.check_structure(road_id("second"), form);
  audit.drive(road_id("second"), {{{{1, 3, 0}, {1, 0}}, {{19, 3, 0}, {1, 0}}}, {0, -2, 2}});
  Defects all;
  for (const auto& [owner, defects] : audit.defects()) all.add(defects);
  return all.by_kind;
}

constexpr Box next_slab{{10, 0}, {20, 6}};

}  // namespace

TEST_CASE("An audit finds a step, a kink and a pinch between two pieces, and nothing where they fit") {
  CHECK(defects_beside(slab(next_slab, 0, 0.2)).empty());
  const auto stepped = defects_beside(slab(next_slab, 0.1, 0.1));
  CHECK_NEAR(stepped.at(DefectKind::step).size, 0.1, 1e-9);
  CHECK(stepped.at(DefectKind::step).other == road_id("first"));
  CHECK_NEAR(stepped.at(DefectKind::kink).size, 0.1, 1e-9);
  CHECK_FALSE(defects_beside(slab(next_slab, 0.1, 0.1, true)).contains(DefectKind::step));
  CHECK(defects_beside(slab({{10, 0}, {14, 6}}, 0, 1.6)).at(DefectKind::kink).size > 0.03);
  CHECK_NEAR(defects_beside(slab({{10, 0}, {20, 4}}, 0, 0)).at(DefectKind::pinch).size, 9, 0.2);
}

TEST_CASE("An audit tells a surface that is laid on another from one that passes over it") {
  // Of this piece, 4 m by 2 m, all lies on the first.
  CHECK_NEAR(defects_beside(slab({{5, 3}, {9, 5}}, 0.5, 0.5)).at(DefectKind::overlap).size, 8, 1e-9);
  Piece above = slab({{4, -5}, {8, 11}}, 6, 6, true);
  CHECK_NEAR(defects_beside(above).at(DefectKind::wall_in_lane).size, 12, 0.1);
  above.structure = Structure::bridge;
  CHECK(keys_of(defects_beside(above)) == std::vector{DefectKind::pinch});
}

TEST_CASE("An audit finds a pier in a lane, but not a parapet at its edge or a lintel over it") {
  const auto blocks = [](double from_y, double to_y, double low_z) {
    const Wall wall{Member::pier, {{{4, from_y}, {4, to_y}, low_z, 7}, {{6, from_y}, {6, to_y}, low_z, 7}}};
    return defects_beside(slab(next_slab, 0, 0), {{wall}}).contains(DefectKind::wall_in_lane);
  };
  CHECK(blocks(5.5, 6.5, -1));
  CHECK_FALSE(blocks(6, 6.5, -1));
  CHECK_FALSE(blocks(2, 3, 5.3));
}

}  // namespace bakewell
