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

std::vector<PieceWall> Piece::outline() const {
  std::vector<PieceWall> edges = brows;
  for (const PieceWall& wall : walls) {
    if (wall.kind == PieceWall::Kind::skirt && wall.top != Paving::slope) edges.push_back(wall);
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
    if (face.paving == Paving::slope) continue;
    const SurfacePoint a = point(face.corners[0]);
    const SurfacePoint b = point(face.corners[1]);
    const SurfacePoint c = point(face.corners[2]);
    if (!box_of(a.at.xy(), b.at.xy(), c.at.xy()).overlaps(within)) continue;
    (bridge ? bed.decks : bed.faces).push_back({{a.at, b.at, c.at}, (a.slope + b.slope + c.slope) * (1.0 / 3)});
  }
  if (bridge) return;
  for (const PieceWall& edge : outline()) {
    const SurfacePoint from = point(edge.from);
    const SurfacePoint to = point(edge.to);
    if (box_of(from.at.xy(), to.at.xy()).overlaps(within))
      bed.edges.push_back({from.at, to.at, mix(from.slope, to.slope, 0.5), cut_or_fill_m});
  }
}

}  // namespace bakewell
