#include "geometry/planar/triangulate.h"

#include <array>
#include <deque>
#include <numeric>
#include <unordered_map>

#include "geometry/terrain/ground.h"

namespace bakewell {
namespace {

__extension__ using Wide = __int128;

struct Point {
  int64_t x = 0;
  int64_t y = 0;
  friend auto operator<=>(const Point&, const Point&) = default;
};

struct PointHash {
  size_t operator()(Point point) const {
    return static_cast<size_t>(point.x) * 1'000'003 + static_cast<size_t>(point.y);
  }
};

Point to_grid(Vec2 point) { return {std::llround(point.x * 1000), std::llround(point.y * 1000)}; }

/// Positive when `c` is to the right of the line from `a` to `b`.
int64_t side(Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

bool in_circle(Point a, Point b, Point c, Point d) {
  const auto lift = [&](Point p) { return Wide{(p.x - d.x) * (p.x - d.x) + (p.y - d.y) * (p.y - d.y)}; };
  return lift(a) * side(d, b, c) + lift(b) * side(d, c, a) + lift(c) * side(d, a, b) > 0;
}

class Builder {
 public:
  Builder(const Box& box, size_t most_points) : numbers_(most_points) {
    for (const Vec2 corner : {box.low, Vec2{box.high.x, box.low.y}, box.high, Vec2{box.low.x, box.high.y}})
      add_point(corner);
    const int first = add_triangle();
    const int second = add_triangle();
    set(first, {0}, {1}, {2});
    set(second, {0, first + 2}, {2}, {3});
  }

  /// Gives its number, which another point at the same place has too.
  int add_point(Vec2 place) {
    const auto [entry, is_new] = numbers_.try_emplace(to_grid(place), count_of(grid_));
    if (!is_new) return entry->second;
    mesh_.points.push_back(round_mm(place));
    grid_.push_back(entry->first);
    leaving_.push_back(-1);
    return entry->second;
  }

  /// From coarse to fine, as in a biased randomised insertion order. Points that follow each other along a line would
  /// each flip a whole fan of long triangles.
  void insert_points() {
    constexpr int coarsest_stride = 1024;
    for (int stride = coarsest_stride; stride > 0; stride /= 4) {
      for (int point = stride; point < count_of(grid_); point += stride) {
        if (leaving_[point] < 0) insert(point);
      }
    }
  }

  /// Sloan's method: flip the edges that cross the line until none does.
  void constrain(int a, int b) {
    while (a != b) {
      std::deque<std::pair<int, int>> crossing;
      const int reached = walk(a, b, crossing);
      while (!crossing.empty()) {
        const int edge = find_edge(crossing.front().first, crossing.front().second);
        const int c = mesh_.corners[previous(edge)];
        const int d = mesh_.corners[previous(mesh_.twins[edge])];
        if (!separates(c, d, crossing.front().first, crossing.front().second)) {
          crossing.push_back(crossing.front());
        } else {
          flip(edge);
          if (separates(a, reached, c, d)) crossing.emplace_back(c, d);
        }
        crossing.pop_front();
      }
      const int edge = find_edge(a, reached);
      mesh_.fixed[edge] = mesh_.fixed[mesh_.twins[edge]] = true;
      a = reached;
    }
  }

  Triangulation finish() {
    suspects_.resize(mesh_.twins.size());
    std::iota(suspects_.begin(), suspects_.end(), 0);
    make_delaunay();
    return std::move(mesh_);
  }

 private:
  struct Side {
    int start = 0;
    int twin = -1;
    bool fixed = false;
  };

  static int next(int edge) { return Triangulation::next(edge); }
  static int previous(int edge) { return Triangulation::previous(edge); }
  Point from(int edge) const { return grid_[mesh_.corners[edge]]; }
  Side at(int edge) const { return {mesh_.corners[edge], mesh_.twins[edge], mesh_.fixed[edge]}; }

  bool separates(int a, int b, int c, int d) const {
    const int64_t first = side(grid_[a], grid_[b], grid_[c]);
    const int64_t second = side(grid_[a], grid_[b], grid_[d]);
    return (first > 0 && second < 0) || (first < 0 && second > 0);
  }

  void insert(int point) {
    const int edge = locate(grid_[point]);
    std::array<Side, 4> outline{at(next(edge)), at(previous(edge)), at(edge)};
    std::array<int, 4> triangles{edge - edge % 3, add_triangle(), add_triangle()};
    const bool is_on_edge = side(from(edge), from(next(edge)), grid_[point]) == 0;
    if (is_on_edge) {
      const int twin = mesh_.twins[edge];
      outline[2] = at(next(twin));
      outline[3] = at(previous(twin));
      triangles[3] = twin - twin % 3;
    }
    const size_t count = is_on_edge ? 4 : 3;
    for (size_t i = 0; i < count; ++i) set(triangles[i], outline[i], {outline[(i + 1) % count].start}, {point});
    for (size_t i = 0; i < count; ++i) link(triangles[i] + 1, triangles[(i + 1) % count] + 2);
    last_ = triangles[0];
    suspects_.assign(triangles.begin(), triangles.begin() + count);
    make_delaunay();
  }

  int add_triangle() {
    const size_t size = mesh_.corners.size() + 3;
    mesh_.corners.resize(size);
    mesh_.twins.resize(size);
    mesh_.fixed.resize(size);
    return static_cast<int>(size) - 3;
  }

  void link(int edge, int twin) {
    mesh_.twins[edge] = twin;
    if (twin >= 0) mesh_.twins[twin] = edge;
  }

  void set(int edge, Side a, Side b, Side c) {
    for (const Side& item : {a, b, c}) {
      mesh_.corners[edge] = item.start;
      mesh_.fixed[edge] = item.fixed;
      leaving_[item.start] = edge;
      link(edge++, item.twin);
    }
  }

  /// An edge of the triangle that holds the point: the one that it lies on, if any.
  int locate(Point point) const {
    for (int triangle = last_;;) {
      int found = triangle;
      int beyond = -1;
      for (int edge = triangle; edge < triangle + 3; ++edge) {
        const int64_t where = side(from(edge), from(next(edge)), point);
        if (where < 0) beyond = mesh_.twins[edge];
        if (where == 0) found = edge;
      }
      if (beyond < 0) return found;
      triangle = beyond - beyond % 3;
    }
  }

  /// Turns the diagonal of the two triangles at an edge. Returns the four edges round them.
  std::array<int, 4> flip(int edge) {
    const int twin = mesh_.twins[edge];
    const std::array<Side, 4> outline{at(next(edge)), at(previous(edge)), at(next(twin)), at(previous(twin))};
    const int first = edge - edge % 3;
    const int second = twin - twin % 3;
    set(first, outline[1], outline[2], {outline[3].start});
    set(second, outline[3], outline[0], {outline[1].start, first + 2});
    return {first, first + 1, second, second + 1};
  }

  void make_delaunay() {
    while (!suspects_.empty()) {
      const int edge = suspects_.back();
      suspects_.pop_back();
      const int twin = mesh_.twins[edge];
      if (twin < 0 || mesh_.fixed[edge] ||
          !in_circle(from(edge), from(next(edge)), from(previous(edge)), from(previous(twin))))
        continue;
      const std::array<int, 4> outline = flip(edge);
      suspects_.insert(suspects_.end(), outline.begin(), outline.end());
    }
  }

  int turn_round_start(int edge) const { return mesh_.twins[previous(edge)]; }

  int find_edge(int a, int b) const {
    // The rectangle's own corners cannot be circled.
    if (a < 4) std::swap(a, b);
    if (a < 4) {
      for (int edge = 0; edge < count_of(mesh_.corners); ++edge) {
        if (mesh_.corners[edge] == a && mesh_.corners[next(edge)] == b) return edge;
      }
    }
    int edge = leaving_[a];
    while (mesh_.corners[next(edge)] != b) edge = turn_round_start(edge);
    return edge;
  }

  /// Lists the edges that cross the line from `a` towards `b`, as far as the first point on it, which is returned.
  int walk(int a, int b, std::deque<std::pair<int, int>>& crossing) const {
    const auto where = [&](int edge) { return side(grid_[a], grid_[b], from(edge)); };
    int edge = leaving_[a];
    while (where(next(edge)) > 0 || where(previous(edge)) <= 0) edge = turn_round_start(edge);
    for (edge = next(edge); where(edge) != 0;) {
      if (mesh_.fixed[edge]) throw GeometryError("two outlines cross without a node");
      crossing.emplace_back(mesh_.corners[edge], mesh_.corners[next(edge)]);
      const int twin = mesh_.twins[edge];
      edge = where(previous(twin)) > 0 ? next(twin) : previous(twin);
    }
    return mesh_.corners[edge];
  }

  Triangulation mesh_;
  std::vector<Point> grid_;
  std::vector<int> leaving_;  ///< For each point, an edge that starts there.
  std::unordered_map<Point, int, PointHash> numbers_;
  std::vector<int> suspects_;  ///< Edges that may not be Delaunay.
  int last_ = 0;
};

}  // namespace

Triangulation triangulate(const std::vector<Line>& lines, const std::vector<Vec2>& loose_points) {
  Box box;
  size_t point_count = loose_points.size();
  for (const Line& line : lines) {
    point_count += line.size();
    for (const Vec2 point : line) box.add(point);
  }
  for (const Vec2 point : loose_points) box.add(point);
  if (box.empty()) return {};
  Builder builder(box.grown(10), point_count);
  std::vector<std::pair<int, int>> segments;
  for (const Vec2 point : loose_points) builder.add_point(point);
  for (const Line& line : lines) {
    int before = -1;
    for (const Vec2 point : line) {
      const int number = builder.add_point(point);
      if (before >= 0) segments.emplace_back(before, number);
      before = number;
    }
  }
  builder.insert_points();
  for (const auto& [a, b] : segments) builder.constrain(a, b);
  return builder.finish();
}

}  // namespace bakewell
