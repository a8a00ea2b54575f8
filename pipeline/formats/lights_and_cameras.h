#pragma once

#include <array>
#include <string>

// Lights and cameras of other formats, in glTF's form. Both point along their node's -Z.

namespace bakewell {

struct Light {
  enum class Type { point, directional, spot };

  std::string name;
  Type type = Type::point;
  std::array<double, 3> colour{1, 1, 1};
  double intensity = 1;
  double inner_cone_rad = 0;  ///< From the axis.
  double outer_cone_rad = 0;
};

struct Camera {
  std::string name;
  double aspect = 0;  ///< Width over height, or 0 if it is not known.
  double vertical_fov_rad = 0;
  double half_height_m = 0;  ///< Above 0 for an orthographic one.
  double near_m = 0;
  double far_m = 0;
};

/// These bring each value into the range that glTF allows.
std::string light_json(const Light& light);
std::string camera_json(const Camera& camera);

}  // namespace bakewell
