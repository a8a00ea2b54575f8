#pragma once

#include <map>
#include <vector>

#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// How far a thinned surface may stray from the full one.
struct Leeway {
  double up_m = 0;
  double aside_m = 0;
};

/// Takes vertices out of a piece of road, ever more with each call. Wherever it meets another piece it keeps them all,
/// so neighbours stay closed whichever level each shows.
///
/// A mesh simplifier cannot do this: it either holds the whole outline of a ribbon, and so most of it, or lets its ends
/// go.
class Thinner {
 public:
  explicit Thinner(Piece piece);

  Piece thin(const Leeway& leeway);

 private:
  using Edge = std::pair<int, int>;

  /// What lies round a vertex.
  struct Ring {
    std::vector<int> neighbours;
    std::vector<int> on_lines;  ///< Those along an outline, a kerb or a change of paving.
    bool is_open = false;       ///< Another piece joins here.
  };

  Vec3 at(int vertex) const { return piece_.vertices[vertex].point.at; }
  int corner_after(int face, int vertex, int steps) const;
  Ring ring_of(int vertex) const;
  bool try_to_remove(int vertex, const Leeway& leeway, std::vector<bool>& moved);
  bool try_collapse(int vertex, int target, const Ring& ring, const Leeway& leeway);
  void collapse(int vertex, int target, const Ring& ring);
  /// The points that a line between two vertices stands for.
  std::vector<Vec3> points_between(int a, int b) const;

  Piece piece_;
  std::vector<std::vector<int>> faces_at_;    ///< For each vertex; none once it is removed.
  std::vector<bool> is_gone_;                 ///< For each face.
  std::vector<std::vector<Vec3>> points_on_;  ///< For each face, the removed vertices that it stands for.
  std::map<Edge, std::vector<Vec3>> points_along_;
  std::map<Edge, PieceWall> walls_;
};

}  // namespace bakewell
