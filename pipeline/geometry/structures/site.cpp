#include "geometry/structures/site.h"

#include <algorithm>

#include "core/groups.h"

namespace bakewell {
namespace {

constexpr double touch_slack_m = 0.002;
constexpr double one_level_m = 1.5;
constexpr double ground_probe_m = 0.5;
// An outline has edges of a millimetre, whose directions mean nothing.
constexpr double steady_edge_m = 0.1;
constexpr int most_short_edges = 8;
constexpr double longest_mitre = 2;
constexpr double thinnest_wall_m = 0.02;

/// Whether some edge of the first ring has all of the second beyond it.
bool has_parting_edge(const Ring& ring, const Ring& other) {
  const double winding = signed_area_m2(ring) < 0 ? -1 : 1;
  for (size_t i = 0; i < ring.size() && ring.size() > 2; ++i) {
    const Vec2 along = ring[(i + 1) % ring.size()] - ring[i];
    const auto is_beyond = [&](Vec2 point) {
      return winding * cross(along, point - ring[i]) < -touch_slack_m * length(along);
    };
    if (std::all_of(other.begin(), other.end(), is_beyond)) return true;
  }
  return false;
}

std::vector<OutlineEdge> all_mouths(const std::vector<Piece>& pieces) {
  std::vector<OutlineEdge> edges;
  for (const Piece& piece : pieces) {
    for (const bool is_loose : {false, true}) append(edges, piece.mouth_edges(is_loose));
  }
  return edges;
}

OutlinePoint outline_point(Vec3 at, const EdgeChains& edges) {
  const OutlineEdge* leaving = edges.leaving(at);
  const OutlineEdge* reaching = edges.reaching(at);
  const bool is_raised = (leaving != nullptr && leaving->is_raised) || (reaching != nullptr && reaching->is_raised);
  Vec3 ahead = at;
  Vec3 behind = at;
  for (int step = 0; step < most_short_edges; ++step) {
    if (leaving != nullptr && distance(ahead.xy(), at.xy()) < steady_edge_m)
      leaving = edges.leaving(ahead = leaving->to);
    if (reaching != nullptr && distance(behind.xy(), at.xy()) < steady_edge_m)
      reaching = edges.reaching(behind = reaching->from);
  }
  const Vec2 way_out = unit(ahead == at ? at.xy() - behind.xy() : ahead.xy() - at.xy());
  const Vec2 way_in = behind == at ? way_out : unit(at.xy() - behind.xy());
  const Vec2 along = unit(way_in + way_out);
  return {at, right_of(along) * (-1 / std::max(dot(along, way_out), 1 / longest_mitre)), is_raised};
}

std::vector<Outline> trace_outlines(const EdgeChains& own, const EdgeChains& all) {
  std::vector<Outline> outlines;
  for (const std::vector<OutlineEdge>& run : own.runs()) {
    Outline& outline = outlines.emplace_back(Outline{outline_point(run.front().from, all)});
    for (const OutlineEdge& edge : run) outline.push_back(outline_point(edge.to, all));
  }
  return outlines;
}

}  // namespace

Site::Site(const std::vector<Piece>& pieces, Ground& source_ground, Ground& carved_ground)
    : source(source_ground), carved(carved_ground), mouths_(all_mouths(pieces)), sides_(all_sides(pieces)) {
  for (const Piece& piece : pieces) {
    for (const PieceFace& face : piece.faces) {
      if (face.paving == Paving::slope) continue;
      const auto point = [&](size_t k) { return piece.vertices[face.corners[k]].point; };
      const Vec2 slope = (point(0).slope + point(1).slope + point(2).slope) * (1.0 / 3);
      faces_.push_back({{point(0).at, point(1).at, point(2).at}, slope, face.paving, piece.structure});
      index_.add(box_of(point(0).at.xy(), point(1).at.xy(), point(2).at.xy()).grown(touch_slack_m));
    }
  }
}

std::vector<OutlineEdge> Site::all_sides(const std::vector<Piece>& pieces) const {
  std::vector<OutlineEdge> sides;
  for (const Piece& piece : pieces) append(sides, sides_of(piece));
  return sides;
}

std::vector<OutlineEdge> Site::sides_of(const Piece& piece) const {
  const auto is_mouth = [&](Vec3 from, Vec3 to) {
    const OutlineEdge* mouth = mouths_.leaving(from);
    return mouth != nullptr && mouth->to.xy() == to.xy();
  };
  std::vector<OutlineEdge> sides;
  for (const PieceWall& wall : piece.outline()) {
    const Vec3 from = piece.vertices[wall.from].point.at;
    const Vec3 to = piece.vertices[wall.to].point.at;
    if (is_mouth(from, to) || is_mouth(to, from)) continue;
    if (from.xy() != to.xy()) sides.push_back({from, to, is_raised(wall.top)});
  }
  return sides;
}

std::vector<Outline> Site::outlines_of(std::vector<OutlineEdge> sides, double width_m) const {
  std::vector<Outline> outlines = trace_outlines(EdgeChains(std::move(sides)), sides_);
  for (Outline& outline : outlines) {
    for (OutlinePoint& point : outline) {
      const auto is_in_the_way = [&] {
        const SiteFace* face = face_at(at_height(point.at.xy() + point.outward, point.at.z));
        return face != nullptr && face->paving == Paving::carriageway;
      };
      point.outward = point.outward * width_m;
      while (length(point.outward) > thinnest_wall_m && is_in_the_way()) point.outward = point.outward * 0.7;
    }
  }
  return outlines;
}

std::vector<const SiteFace*> Site::faces_in(const Ring& area) const {
  std::vector<const SiteFace*> found;
  for (const int number : index_.overlapping(box_round(area))) {
    const SiteFace& face = faces_[number];
    const Ring triangle{face.corners[0].xy(), face.corners[1].xy(), face.corners[2].xy()};
    if (!has_parting_edge(triangle, area) && !has_parting_edge(area, triangle)) found.push_back(&face);
  }
  return found;
}

const SiteFace* Site::face_at(Vec3 point) const {
  const SiteFace* found = nullptr;
  for (const SiteFace* face : faces_in({point.xy()})) {
    if (std::abs(face->z_at(point.xy()) - point.z) >= one_level_m) continue;
    // Where a deck meets the ground, it is the ground.
    if (found == nullptr || face->structure < found->structure) found = face;
  }
  return found;
}

std::optional<double> Site::lowest_ground_z(const Ring& quad) const {
  const int columns = std::max(1, ceil_int(distance(quad[0], quad[1]) / ground_probe_m));
  const int rows = std::max(1, ceil_int(distance(quad[0], quad[3]) / ground_probe_m));
  double lowest_z = infinity;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const double along = static_cast<double>(column) / columns;
      const auto ground =
          carved.at(mix(mix(quad[0], quad[1], along), mix(quad[3], quad[2], along), static_cast<double>(row) / rows));
      if (!ground) return std::nullopt;
      lowest_z = std::min(lowest_z, ground->low_z);
    }
  }
  return lowest_z;
}

std::vector<Outline> mouths_of(const std::vector<Piece>& pieces, bool that_are_loose) {
  std::vector<OutlineEdge> edges;
  for (const Piece& piece : pieces) append(edges, piece.mouth_edges(that_are_loose));
  const EdgeChains chains(std::move(edges));
  return trace_outlines(chains, chains);
}

Ring rectangle_about(Vec2 centre, Vec2 heading, double half_length_m, double half_width_m) {
  const Vec2 along = heading * half_length_m;
  const Vec2 across = right_of(heading) * half_width_m;
  return {centre - along - across, centre + along - across, centre + along + across, centre - along + across};
}

}  // namespace bakewell
