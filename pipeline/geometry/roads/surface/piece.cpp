#include "geometry/roads/surface/piece.h"

namespace bakewell {

Box Piece::bounds() const {
  Box box;
  for (const PieceVertex& vertex : vertices) box.add(vertex.point.at.xy());
  return box;
}

std::vector<OutlineEdge> Piece::mouth_edges(bool that_are_loose) const {
  std::vector<OutlineEdge> edges;
  for (const PieceMouth& mouth : mouths) {
    if (mouth.is_loose == that_are_loose) edges.push_back({vertices[mouth.from].point.at, vertices[mouth.to].point.at});
  }
  return edges;
}

void Piece::add_to(RoadBed& bed, const Box& within) const {
  if (structure == Structure::tunnel) {
    for (const auto& run : EdgeChains(mouth_edges(false)).runs()) {
      if (box_of(run.front().from.xy(), run.back().to.xy()).overlaps(within))
        bed.portals.push_back({run.front().from, run.back().to, {}, cut_or_fill_m});
    }
    return;
  }
  const bool bridge = structure == Structure::bridge;
  const auto point = [&](int vertex) { return vertices[vertex].point; };
  for (const PieceFace& face : faces) {
    const SurfacePoint a = point(face.corners[0]);
    const SurfacePoint b = point(face.corners[1]);
    const SurfacePoint c = point(face.corners[2]);
    if (!box_of(a.at.xy(), b.at.xy(), c.at.xy()).overlaps(within)) continue;
    (bridge ? bed.decks : bed.faces).push_back({{a.at, b.at, c.at}, (a.slope + b.slope + c.slope) * (1.0 / 3)});
  }
  for (const PieceWall& wall : walls) {
    const SurfacePoint from = point(wall.from);
    const SurfacePoint to = point(wall.to);
    if (bridge || wall.kind == PieceWall::Kind::kerb_face || !box_of(from.at.xy(), to.at.xy()).overlaps(within))
      continue;
    bed.edges.push_back({from.at, to.at, mix(from.slope, to.slope, 0.5), cut_or_fill_m});
  }
}

Piece sweep_ribbon(const Segment& segment, const std::vector<Plane>& planes, double kerb_width_m) {
  using enum Paving;
  using Wall = PieceWall::Kind;
  const std::vector<Paving> strips = section_lines_at(segment.frames.front(), segment.section, kerb_width_m).pavings;
  Piece piece{.structure = segment.structure};
  for (const Frame& frame : segment.frames) {
    for (const double offset_m : section_lines_at(frame, segment.section, kerb_width_m).offsets_m) {
      piece.vertices.push_back(
          {blend_along(planes, frame.chainage_m, frame.across(offset_m)), {offset_m, frame.chainage_m}});
    }
  }
  const int lines = count_of(strips) + 1;
  const int last_frame = count_of(segment.frames) - 1;
  for (int frame = 0; frame < last_frame; ++frame) {
    for (int strip = 0; strip < lines - 1; ++strip) {
      const int near_left = frame * lines + strip;
      const int near_right = near_left + 1;
      const int far_left = near_left + lines;
      const int far_right = far_left + 1;
      const Paving paving = strips[strip];
      const std::string surface = paving == carriageway ? segment.type.surface : "";
      piece.faces.push_back({{near_left, far_left, far_right}, paving, surface});
      piece.faces.push_back({{near_left, far_right, near_right}, paving, surface});
      const Wall skirt = is_raised(paving) ? Wall::raised_skirt : Wall::skirt;
      if (strip == 0) piece.walls.push_back({near_left, far_left, skirt});
      if (strip == lines - 2) piece.walls.push_back({far_right, near_right, skirt});
      const auto add_end = [&](int from, int to) {
        piece.walls.push_back({from, to, skirt});
        piece.mouths.push_back({from, to, true});
      };
      if (frame == 0 && segment.starts_road) add_end(near_right, near_left);
      if (frame == last_frame - 1 && segment.ends_road) add_end(far_left, far_right);
      if (!is_raised(paving)) continue;
      if (strip > 0 && !is_raised(strips[strip - 1])) piece.walls.push_back({near_left, far_left, Wall::kerb_face});
      if (strip < lines - 2 && !is_raised(strips[strip + 1]))
        piece.walls.push_back({far_right, near_right, Wall::kerb_face});
    }
  }
  return piece;
}

}  // namespace bakewell
