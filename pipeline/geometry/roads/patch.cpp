#include "geometry/roads/patch.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "geometry/roads/dropped_kerbs.h"
#include "geometry/roads/paving.h"

namespace bakewell {
namespace {

constexpr double on_line_m = 0.003;
constexpr double least_lane_m = 1;

class PatchBuilder {
 public:
  explicit PatchBuilder(const PatchPlan& plan)
      : plan_(plan),
        strands_(plan),
        footprint_(draw_footprint(plan, strands_)),
        paved_(pave(footprint_, plan)),
        mesh_(paved_.mesh),
        heights_(mesh_.points.size()),
        hits_(paved_.covers.size()),
        owners_(paved_.covers.size()) {
    for (const PatchStrand& item : plan.strands) {
      for (const Plane& plane : item.strand.planes) {
        planes_.push_back(&plane);
        plane_index_.add(Box::around(plane.station.rib.at, plane.station.reach_m + 5));
      }
      if (!item.strand.starts_road) cuts_.push_back({&item.strand, item.strand.ribs.front()});
      if (!item.strand.ends_road) cuts_.push_back({&item.strand, item.strand.ribs.back()});
      if (item.strand.loose_ends[0]) loose_ends_.push_back({&item.strand, item.strand.ribs.front()});
      if (item.strand.loose_ends[1]) loose_ends_.push_back({&item.strand, item.strand.ribs.back()});
    }
  }

  PatchSurface build() {
    for (const PatchOwner& owner : plan_.owners) surface_.pieces.push_back({.structure = owner.structure});
    surface_.footway_gaps.resize(plan_.owners.size());
    for (int triangle = 0; triangle < mesh_.triangle_count(); ++triangle) {
      if (paved_.covers[triangle]) find_owner(triangle);
    }
    for (int triangle = 0; triangle < mesh_.triangle_count(); ++triangle) {
      if (const auto& cover = paved_.covers[triangle]) add_face(triangle, *cover);
    }
    for (const PatchStrand& item : plan_.strands) {
      std::vector<double>& centre_z = surface_.centre_z.emplace_back();
      for (const Rib& rib : item.strand.ribs) centre_z.push_back(surface_at(rib.at).at.z);
      for (Piece& piece : surface_.pieces) drop_kerbs(piece, item.strand);
    }
    return std::move(surface_);
  }

 private:
  /// The end of a strand.
  struct Cut {
    const Strand* strand;
    Rib rib;
    bool holds(Vec2 point) const {
      return std::abs(dot(point - rib.at, rib.heading)) < on_line_m &&
             distance(point, rib.at) < rib.outer_m() + on_line_m;
    }
  };

  void find_owner(int triangle) {
    const Vec2 centre = mesh_.centre(triangle);
    hits_[triangle] = strands_.nearest(centre);
    owners_[triangle] = strands_.owner_of(hits_[triangle]);
    for (const PatchOverhang& overhang : plan_.overhangs) {
      if (plan_.owners[owners_[triangle]].structure != Structure::none || !is_inside({overhang.area}, centre)) continue;
      const PatchStrand& deck = plan_.strands[overhang.strand];
      hits_[triangle] = {overhang.strand, nearest_foot(deck.strand.ribs, centre).chainage_m};
      owners_[triangle] = deck.owner;
    }
  }

  SurfacePoint surface_at(Vec2 point) const {
    // At a cut the sum is the ribbon's own, so the two meet exactly.
    for (const Cut& cut : cuts_) {
      if (cut.holds(point)) return blend_along(cut.strand->planes, cut.rib.chainage_m, point);
    }
    std::vector<const Plane*> near;
    for (const int plane : plane_index_.overlapping(box_of(point))) near.push_back(planes_[plane]);
    return blend_planes(near.empty() ? planes_ : near, point);
  }

  int vertex(int owner, const StrandIndex::Hit& hit, int point) {
    Piece& piece = surface_.pieces[owner];
    const Vec2 place = mesh_.points[point];
    const std::optional<Vec2>& junction_at = plan_.owners[owner].junction_at;
    const Ribs& ribs = plan_.strands[hit.strand].strand.ribs;
    const double foot_m =
        junction_at ? 0 : nearest_foot(ribs, place, hit.chainage_m - 4, hit.chainage_m + 4).chainage_m;
    const auto [entry, added] = vertices_.try_emplace({owner, junction_at ? 0 : hit.strand, point, floor_int(foot_m)},
                                                      count_of(piece.vertices));
    if (!added) return entry->second;
    std::optional<SurfacePoint>& height = heights_[point];
    if (!height) height = surface_at(place);
    piece.vertices.push_back(
        {*height, round_mm(junction_at ? place - *junction_at : across_and_along(ribs, place, foot_m))});
    return entry->second;
  }

  void add_face(int triangle, Cover cover) {
    const StrandIndex::Hit& hit = hits_[triangle];
    const int owner = owners_[triangle];
    PieceFace face{
        .paving = cover.paving,
        .surface = cover.paving == Paving::carriageway ? footprint_.carriageways[cover.carriageway].surface : ""};
    for (int k = 0; k < 3; ++k) face.corners[k] = vertex(owner, hit, mesh_.corners[3 * triangle + k]);
    Piece& piece = surface_.pieces[owner];
    piece.faces.push_back(face);
    for (int k = 0; k < 3; ++k) {
      const int edge = 3 * triangle + k;
      if (const auto kind = wall_at(edge, cover, piece.structure))
        piece.walls.push_back({face.corners[k], face.corners[(k + 1) % 3], *kind});
      if (is_mouth(edge, piece.structure))
        piece.mouths.push_back({face.corners[k], face.corners[(k + 1) % 3], !cover_beyond(edge)});
      if (cover.paving == Paving::carriageway) check_footway(edge, surface_.footway_gaps[owner]);
    }
  }

  std::optional<Cover> cover_beyond(int edge) const {
    return mesh_.twins[edge] < 0 ? std::nullopt : paved_.covers[mesh_.twins[edge] / 3];
  }

  bool is_cut(int edge) const { return lies_on(cuts_, edge); }

  bool is_mouth(int edge, Structure structure) const {
    if (!cover_beyond(edge)) return lies_on(loose_ends_, edge);
    return structure != Structure::none && plan_.owners[owners_[mesh_.twins[edge] / 3]].structure != structure;
  }

  bool lies_on(const std::vector<Cut>& ends, int edge) const {
    return std::any_of(ends.begin(), ends.end(), [&](const Cut& cut) {
      return cut.holds(mesh_.start(edge)) && cut.holds(mesh_.start(Triangulation::next(edge)));
    });
  }

  std::optional<PieceWall::Kind> wall_at(int edge, Cover cover, Structure structure) const {
    using Wall = PieceWall::Kind;
    const auto beyond = cover_beyond(edge);
    const bool abutment = beyond && structure == Structure::none &&
                          plan_.owners[owners_[mesh_.twins[edge] / 3]].structure == Structure::bridge;
    if (abutment || (!beyond && !is_cut(edge))) return is_raised(cover.paving) ? Wall::raised_skirt : Wall::skirt;
    if (beyond && is_raised(cover.paving) && !is_raised(beyond->paving)) return Wall::kerb_face;
    return std::nullopt;
  }

  bool is_on_verge_corner(Vec2 point) const {
    for (const Line& arc : footprint_.verge_corners) {
      for (size_t i = 1; i < arc.size(); ++i) {
        if (distance_to_segment(arc[i - 1], arc[i], point) < on_line_m) return true;
      }
    }
    return false;
  }

  /// Looks at what was really laid beside an edge of the carriageway.
  void check_footway(int edge, FootwayGap& gap) const {
    const auto beyond = cover_beyond(edge);
    if ((beyond && beyond->paving != Paving::verge) || is_cut(edge)) return;
    const Vec2 from = mesh_.start(edge);
    const Vec2 to = mesh_.start(Triangulation::next(edge));
    const StrandIndex::Hit hit = strands_.nearest(mix(from, to, 0.5));
    const Strand& strand = plan_.strands[hit.strand].strand;
    const auto at_end = [&](const PatchStrand& item) {
      const auto near = [&](const Rib& rib) { return distance(rib.at, mix(from, to, 0.5)) < rib.outer_m(); };
      return (item.strand.starts_road && near(item.strand.ribs.front())) ||
             (item.strand.ends_road && near(item.strand.ribs.back()));
    };
    const Rib rib = rib_at(strand.ribs, hit.chainage_m);
    const bool is_median = hit.outside_m < -least_lane_m;
    if (is_median || !strand.section.sides[rib.hand_towards(mix(from, to, 0.5))].is_kerbed()) return;
    if (std::any_of(plan_.strands.begin(), plan_.strands.end(), at_end)) return;
    // A street may be the nearest road to the corner between two lanes.
    if (is_on_verge_corner(mix(from, to, 0.5))) return;
    gap = {gap.length_m + distance(from, to), from};
  }

  const PatchPlan& plan_;
  StrandIndex strands_;
  Footprint footprint_;
  PavedPlan paved_;
  const Triangulation& mesh_;
  std::vector<std::optional<SurfacePoint>> heights_;
  std::vector<StrandIndex::Hit> hits_;
  std::vector<int> owners_;
  std::vector<const Plane*> planes_;
  BoxIndex plane_index_{8};
  std::vector<Cut> cuts_;  ///< Where a strand runs on as a ribbon.
  std::vector<Cut> loose_ends_;
  std::map<std::tuple<int, int, int, int>, int> vertices_;
  PatchSurface surface_;
};

}  // namespace

PatchSurface build_patch(const PatchPlan& plan) { return PatchBuilder(plan).build(); }

}  // namespace bakewell
