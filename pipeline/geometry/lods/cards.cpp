#include "geometry/lods/cards.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/meshes/shape.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

constexpr size_t most_triangles_a_card = 48;
constexpr size_t fewest_cards = 16;
// Panes and decals are cut-outs too, but they face only a few ways.
constexpr size_t fewest_facings = 10;
// Choosing the farthest card costs the square of their number, so a great crown is thinned in batches.
constexpr size_t cards_a_batch = 4096;

/// Triangles that hang together, by the index at which each starts.
struct Piece {
  std::vector<size_t> firsts;
  glm::dvec3 middle{0};
};

std::vector<uint32_t> places_of_corners(const Part& part) {
  Floats corners;
  for (const uint32_t vertex : part.indices)
    corners.insert(corners.end(), &part.positions[3 * vertex], &part.positions[3 * vertex] + 3);
  return number_alike(corners.data(), part.indices.size(), 3 * sizeof(float));
}

std::vector<Piece> pieces_of(const Part& part, const std::vector<uint32_t>& places) {
  UnionFind groups(places.size());
  for (size_t corner = 0; corner < places.size(); ++corner)
    groups.join(static_cast<int>(places[corner]), static_cast<int>(places[corner - corner % 3]));
  std::map<int, Piece> by_leader;
  for (size_t first = 0; first < places.size(); first += 3) {
    Piece& piece = by_leader[groups.leader(static_cast<int>(places[first]))];
    piece.firsts.push_back(first);
    for (size_t k = 0; k < 3; ++k) piece.middle += vector_at(part.positions, part.indices[first + k]);
  }
  std::vector<Piece> pieces;
  for (auto& [leader, piece] : by_leader) {
    piece.middle /= 3 * static_cast<double>(piece.firsts.size());
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

std::vector<Piece> pieces_of(const Part& part) { return pieces_of(part, places_of_corners(part)); }

/// A sheet has many edges with a face on one side only. One that is doubled, to be seen from behind, has each corner in
/// a pair.
bool is_sheet(const Piece& piece, const std::vector<uint32_t>& places) {
  std::set<std::array<uint32_t, 3>> faces;
  for (const size_t first : piece.firsts) {
    std::array face{places[first], places[first + 1], places[first + 2]};
    std::sort(face.begin(), face.end());
    faces.insert(face);
  }
  std::map<std::pair<uint32_t, uint32_t>, int> edges;
  for (const auto& [a, b, c] : faces) {
    for (const auto& edge : {std::pair(a, b), {b, c}, {a, c}}) ++edges[edge];
  }
  const auto open = std::count_if(edges.begin(), edges.end(), [](const auto& edge) { return edge.second == 1; });
  return 3 * static_cast<size_t>(open) >= faces.size();
}

void add_triangles(const Part& part, const Piece& piece, std::vector<uint32_t>& indices) {
  for (const size_t first : piece.firsts) indices.insert(indices.end(), &part.indices[first], &part.indices[first] + 3);
}

bool may_hold_cards(const Part& part, const Materials& materials) {
  return part.level == 0 && materials.surface_of(part).cutoff != 0;
}

/// Empty if it has none to speak of.
Part take_cards_of(Part& part) {
  const std::vector<uint32_t> places = places_of_corners(part);
  std::vector<uint32_t> cards;
  std::vector<uint32_t> rest;
  std::set<std::array<long, 3>> facings;
  size_t count = 0;
  const PlacedPart placed{&part, part.positions};
  for (const Piece& piece : pieces_of(part, places)) {
    const size_t first = piece.firsts.front();
    const glm::vec3 normal = normal_of({placed.corner(first), placed.corner(first + 1), placed.corner(first + 2)});
    const bool is_card =
        piece.firsts.size() <= most_triangles_a_card && glm::length(normal) > 0 && is_sheet(piece, places);
    add_triangles(part, piece, is_card ? cards : rest);
    if (!is_card) continue;
    ++count;
    const glm::vec3 facing = 4.0F * glm::normalize(normal);
    facings.insert({std::lround(facing.x), std::lround(facing.y), std::lround(facing.z)});
  }
  if (count < fewest_cards || facings.size() < fewest_facings) return {};
  Part taken = optimised(part, std::move(cards));
  part = optimised(part, std::move(rest));
  return taken;
}

/// Each next one is the farthest from those before it.
void spread_out(std::vector<Piece>::iterator first, std::vector<Piece>::iterator end) {
  std::vector<double> gaps(static_cast<size_t>(end - first), infinity);
  for (ptrdiff_t done = 0; first + done + 1 < end; ++done) {
    for (ptrdiff_t other = done + 1; first + other < end; ++other) {
      const glm::dvec3 offset = first[other].middle - first[done].middle;
      gaps[other] = std::min(gaps[other], glm::dot(offset, offset));
    }
    const auto farthest = std::max_element(gaps.begin() + done + 1, gaps.end());
    std::swap(first[done + 1], first[farthest - gaps.begin()]);
    std::swap(gaps[done + 1], *farthest);
  }
}

}  // namespace

std::vector<Part> take_cards(Model& model, const Materials& materials) {
  std::vector<Part> cards;
  for (Part& part : model.parts) {
    if (!may_hold_cards(part, materials)) continue;
    if (Part taken = take_cards_of(part); !taken.indices.empty()) cards.push_back(std::move(taken));
  }
  std::erase_if(model.parts, [](const Part& part) { return part.indices.empty(); });
  return cards;
}

bool holds_cards(const Model& model, const Materials& materials) {
  return std::any_of(model.parts.begin(), model.parts.end(), [&](const Part& part) {
    if (!may_hold_cards(part, materials)) return false;
    Part rest = part;
    return !take_cards_of(rest).indices.empty();
  });
}

size_t piece_count(const Part& part) { return pieces_of(part).size(); }

void thin_cards(Part& part, double share) {
  if (share >= 1) return;
  std::vector<Piece> pieces = pieces_of(part);
  std::stable_sort(pieces.begin(), pieces.end(),
                   [](const Piece& a, const Piece& b) { return a.middle.y > b.middle.y; });
  std::vector<uint32_t> indices;
  double allowed = 0;
  for (auto first = pieces.begin(); first != pieces.end();) {
    const auto end = first + std::min<ptrdiff_t>(cards_a_batch, pieces.end() - first);
    spread_out(first, end);
    for (auto piece = first; piece != end; ++piece) allowed += 3 * share * static_cast<double>(piece->firsts.size());
    for (; first != end; ++first) {
      if (indices.empty() || static_cast<double>(indices.size() + 3 * first->firsts.size()) <= allowed + 1e-6)
        add_triangles(part, *first, indices);
    }
  }
  part = optimised(part, std::move(indices));
}

void enlarge_cards(Part& part, double scale) {
  if (scale == 1) return;
  const std::vector<Piece> pieces = pieces_of(part);
  glm::dvec3 heart(0);
  for (const Piece& piece : pieces) heart += piece.middle / static_cast<double>(pieces.size());
  double farthest = 0;
  for (const Piece& piece : pieces) farthest = std::max(farthest, glm::distance(piece.middle, heart));
  const Floats before = part.positions;
  for (const Piece& piece : pieces) {
    std::vector<uint32_t> vertices;
    add_triangles(part, piece, vertices);
    const glm::dvec3 outward = farthest > 0 ? (piece.middle - heart) / farthest : glm::dvec3(0);
    double reach = 0;
    for (const uint32_t vertex : vertices)
      reach = std::max(reach, glm::distance(vector_at(before, vertex), piece.middle));
    const glm::dvec3 middle = piece.middle - outward * std::min(reach * (scale - 1), farthest) / 2.0;
    for (const uint32_t vertex : vertices) {
      const glm::dvec3 place = middle + (vector_at(before, vertex) - piece.middle) * scale;
      for (int axis = 0; axis < 3; ++axis) part.positions[3 * vertex + axis] = static_cast<float>(place[axis]);
    }
  }
}

}  // namespace bakewell
