#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include "geometry/meshes/model.h"

namespace bakewell {

/// How a map lies on its mesh, with V upward, as in FBX, OBJ and COLLADA.
struct MapPlacement {
  int uv_set = 0;
  std::array<double, 2> offset{0, 0};
  std::array<double, 2> scale{1, 1};
  double rotation_rad = 0;
  std::array<bool, 2> clamps{false, false};

  friend bool operator==(const MapPlacement&, const MapPlacement&) = default;
};

struct ClassicMap {
  int image = 0;  ///< Among the model's.
  MapPlacement placement;
};

/// A material as FBX, OBJ and COLLADA have it: a map for each property, which replaces its value.
struct ClassicMaterial {
  enum class Role { colour, opacity, normal, bump, roughness, gloss, metal, occlusion, emission };

  std::string name;
  std::array<double, 3> colour{1, 1, 1};
  std::array<double, 3> emission{0, 0, 0};
  double emission_strength = 1;
  double opacity = 1;
  double roughness = 1;
  double metal = 0;
  double normal_strength = 1;
  bool is_two_sided = false;
  /// Its file says that it is wholly clear, in a way in which many programs say that it is solid. It is left solid.
  bool has_doubtful_opacity = false;
  std::map<Role, ClassicMap> maps;
  std::string extras_json;
  Losses losses;

  /// Notes the loss of a map for which glTF has no place, or that Bakewell does not know.
  void lose_map(const std::string& property);
  /// A second image for one role is a loss.
  void add_map(Role role, const ClassicMap& map, const std::string& property);
};

/// From the exponent of a Phong highlight.
double roughness_of_shininess(double exponent);

/// The number of the model's image at that path, which is added if it is new.
int image_number(Model& model, const std::string& path);

/// Adds its glTF form to a model, with its textures, and returns its number.
int add_classic_material(Model& model, const ClassicMaterial& material);

}  // namespace bakewell
