#include "geometry/roads/surface/patch.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/roads/plan/frames.h"
#include "geometry/roads/surface/paving.h"
#include "geometry/roads/surface/slopes.h"

namespace bakewell {
namespace {

constexpr double least_lane_m = 1;

class PatchBuilder {
 public:
  explicit PatchBuilder(const PatchPlan& plan)
      : plan_(plan),
        segments_(plan),
        footprint_(draw_footprint(plan, segments_)),
        paved_(pave(footprint_, plan)),
        mesh_(paved_.mesh),
        hits_(paved_.covers.size()),
        owners_(paved_.covers.size()),
        vertices_(mesh_.points.size()) {
    for (const PatchSegment& item : plan.segments) {
      if (!item.segment.starts_road) cuts_.push_back(item.segment.frames.front());
      if (!item.segment.ends_road) cuts_.push_back(item.segment.frames.back());
      if (item.segment.loose_ends[0]) loose_ends_.push_back(item.segment.frames.front());
      if (item.segment.loose_ends[1]) loose_ends_.push_back(item.segment.frames.back());
    }
  }

  PatchSurface build() {
    for (const PatchOwner& owner : plan_.owners) surface_.pieces.push_back({.structure = owner.structure});
    surface_.footway_gaps.resize(plan_.owners.size());
    for (int triangle = 0; triangle < mesh_.triangle_count(); ++triangle) {
      if (paved_.covers[triangle]) find_owner(triangle);
    }
    peel_slivers_of_slope(paved_, [&](int edge) { return is_cut(edge); });
    slope_lifts_m_ = find_slope_lifts(paved_, plan_.sizes, [&](int edge) { return is_cut(edge); });
    for (int triangle = 0; triangle < mesh_.triangle_count(); ++triangle) {
      if (const auto& cover = paved_.covers[triangle]) add_face(triangle, *cover);
    }
    return std::move(surface_);
  }

 private:
  /// An owner, a segment, and the metre along that. Faces share a vertex only if they agree on all three.
  using Corner = std::array<int, 3>;

  void find_owner(int triangle) {
    const Vec2 centre = mesh_.centre(triangle);
    hits_[triangle] = segments_.nearest(centre);
    owners_[triangle] = segments_.owner_of(hits_[triangle]);
    for (const PatchOverhang& overhang : plan_.overhangs) {
      if (plan_.owners[owners_[triangle]].structure != Structure::none || !is_inside({overhang.area}, centre)) continue;
      const PatchSegment& deck = plan_.segments[overhang.segment];
      hits_[triangle] = {overhang.segment, nearest_foot(deck.segment.frames, centre).chainage_m};
      owners_[triangle] = deck.owner;
    }
    if (is_slope(triangle) && plan_.owners[owners_[triangle]].structure != Structure::none)
      paved_.covers[triangle].reset();
  }

  bool is_slope(int triangle) const {
    const auto& cover = paved_.covers[triangle];
    return cover && cover->paving == Paving::slope;
  }

  int vertex(int owner, const SegmentIndex::Hit& hit, int point) {
    Piece& piece = surface_.pieces[owner];
    const Vec2 place = mesh_.points[point];
    const std::optional<Vec2>& junction_at = plan_.owners[owner].junction_at;
    const RoadFrames& frames = plan_.segments[hit.segment].segment.frames;
    const double foot_m =
        junction_at ? 0 : nearest_foot(frames, place, hit.chainage_m - 4, hit.chainage_m + 4).chainage_m;
    const Corner corner{owner, junction_at ? 0 : hit.segment, floor_int(foot_m)};
    auto& known = vertices_[point];
    const auto same = std::find_if(known.begin(), known.end(), [&](const auto& item) { return item.first == corner; });
    if (same != known.end()) return same->second;

    known.emplace_back(corner, count_of(piece.vertices));
    piece.vertices.push_back(
        {.point = {at_height(place, 0)},
         .uv = round_mm(junction_at ? place - *junction_at : across_and_along(frames, place, foot_m)),
         .slope_lift_m = slope_lifts_m_[point]});
    return known.back().second;
  }

  void add_face(int triangle, Cover cover) {
    const SegmentIndex::Hit& hit = hits_[triangle];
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
        piece.walls.push_back({face.corners[k], face.corners[(k + 1) % 3], *kind, cover.paving});
      if (!is_slope(triangle) && piece.structure == Structure::none && cover_beyond(edge) &&
          is_slope(mesh_.twins[edge] / 3))
        piece.brows.push_back({face.corners[k], face.corners[(k + 1) % 3], PieceWall::Kind::skirt, cover.paving});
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

  bool lies_on(const RoadFrames& ends, int edge) const {
    return std::any_of(ends.begin(), ends.end(), [&](const Frame& end) {
      return lies_on_frame(end, mesh_.start(edge)) && lies_on_frame(end, mesh_.start(Triangulation::next(edge)));
    });
  }

  std::optional<PieceWall::Kind> wall_at(int edge, Cover cover, Structure structure) const {
    using Wall = PieceWall::Kind;
    const auto beyond = cover_beyond(edge);
    const bool abutment = beyond && structure == Structure::none &&
                          plan_.owners[owners_[mesh_.twins[edge] / 3]].structure == Structure::bridge;
    if (abutment || (!beyond && !is_cut(edge))) return Wall::skirt;
    if (!beyond || !is_raised(cover.paving) || is_raised(beyond->paving)) return std::nullopt;
    const bool is_level_with_slope =
        beyond->paving == Paving::slope &&
        std::min(slope_lifts_m_[mesh_.corners[edge]], slope_lifts_m_[mesh_.corners[Triangulation::next(edge)]]) >=
            plan_.sizes.kerb_height_m;
    return is_level_with_slope ? std::nullopt : std::optional(Wall::kerb_face);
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
    if ((beyond && !is_verge(beyond->paving)) || is_cut(edge)) return;
    const Vec2 from = mesh_.start(edge);
    const Vec2 to = mesh_.start(Triangulation::next(edge));
    const SegmentIndex::Hit hit = segments_.nearest(mix(from, to, 0.5));
    const Segment& segment = plan_.segments[hit.segment].segment;
    const auto at_end = [&](const PatchSegment& item) {
      const auto near = [&](const Frame& frame) { return distance(frame.at, mix(from, to, 0.5)) < frame.outer_m(); };
      return (item.segment.starts_road && near(item.segment.frames.front())) ||
             (item.segment.ends_road && near(item.segment.frames.back()));
    };
    const Frame frame = frame_at(segment.frames, hit.chainage_m);
    const bool is_median = hit.outside_m < -least_lane_m;
    if (is_median || !segment.section.sides[frame.hand_towards(mix(from, to, 0.5))].is_kerbed()) return;
    if (std::any_of(plan_.segments.begin(), plan_.segments.end(), at_end)) return;
    // A street may be the nearest road to the corner between two lanes.
    if (is_on_verge_corner(mix(from, to, 0.5))) return;
    gap = {gap.length_m + distance(from, to), from};
  }

  const PatchPlan& plan_;
  SegmentIndex segments_;
  Footprint footprint_;
  PavedPlan paved_;
  const Triangulation& mesh_;

  std::vector<SegmentIndex::Hit> hits_;
  std::vector<int> owners_;
  std::vector<double> slope_lifts_m_;  ///< For each point of the mesh.

  RoadFrames cuts_;  ///< Where a segment runs on as a ribbon.
  RoadFrames loose_ends_;
  /// For each point of the mesh, the vertices that it has become.
  std::vector<std::vector<std::pair<Corner, int>>> vertices_;
  PatchSurface surface_;
};

}  // namespace

PatchSurface pave_patch(const PatchPlan& plan) { return PatchBuilder(plan).build(); }

}  // namespace bakewell
