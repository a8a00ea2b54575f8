#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/box_index.h"
#include "tests/support/scratch.h"

namespace bakewell {

/// The roads and junctions of an output folder, read back from their files.
class FinishedRoads {
 public:
  struct Face {
    std::array<Vec3, 3> corners;
    std::string material;
    double area_m2() const { return -cross(corners[1].xy() - corners[0].xy(), corners[2].xy() - corners[0].xy()) / 2; }
    Vec3 centre() const { return mix(mix(corners[0], corners[1], 0.5), corners[2], 1.0 / 3); }
  };

  explicit FinishedRoads(const Scratch& project, const Names& folders = {"roads", "junctions"});

  std::vector<Face> faces_of(const std::string& material) const;

  /// The heights of the faces over a point whose material starts with that word.
  std::vector<double> heights(Vec2 point, const std::string& material) const;
  /// The area in plan of a material within a box.
  double area_m2(const std::string& material, const Box& within) const;
  /// Of the faces of a material whose middles are within a box.
  double lowest_z(const std::string& material, const Box& within) const;
  std::vector<Vec3> centreline(const std::string& road) const;
  int junction_count() const;

  /// Drives every road along its centre and near both edges, and checks that no faces overlap or face down.
  void check_sound() const;

 private:
  std::optional<double> carriageway_near(Vec3 point) const;
  void drive(const std::string& road) const;

  const Scratch& project_;
  std::vector<Face> faces_;
  BoxIndex index_{2};
};

/// What `probe` lists at a point: the height of the first of each kind, and that of the ground as `ground`.
std::map<std::string, double> probed_heights(const Scratch& project, Vec2 point);

/// A manifest's entry for one road.
std::string road_yaml(const std::string& name, const std::string& type, const std::vector<Vec2>& points,
                      const std::string& more = "shape: polyline");

}  // namespace bakewell
