#include "tools/sample/shapes.h"

#include "core/groups.h"
#include "core/json.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/transforms.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

/// Adds a closed surface of revolution. `place` gives the point at a share of its length and an angle round it.
void add_surface(Part& part, int rings, int sides, const std::function<glm::dvec3(double, double)>& place) {
  const auto first = static_cast<int>(part.vertex_count());
  for (int ring = 0; ring <= rings; ++ring) {
    for (int side = 0; side < sides; ++side) {
      const glm::dvec3 point = place(static_cast<double>(ring) / rings, 2 * pi * side / sides);
      for (int axis = 0; axis < 3; ++axis) part.positions.push_back(static_cast<float>(round_to(point[axis], 1e5)));
      const int here = first + ring * sides + side;
      const int next = first + ring * sides + (side + 1) % sides;
      if (ring == rings) continue;
      for (const int corner : {here, next, next + sides, here, next + sides, here + sides})
        part.indices.push_back(static_cast<uint32_t>(corner));
    }
  }
}

/// A capsule whose weight passes along it from one bone to the next.
void add_limb(Part& part, glm::dvec3 from, glm::dvec3 to, double radius_m, const std::vector<uint32_t>& bones) {
  constexpr int rings = 24;
  constexpr int sides = 16;
  const glm::dvec3 across = glm::normalize(glm::cross(to - from, glm::dvec3(0, 0, 1)));
  add_surface(part, rings, sides, [&](double share, double angle) {
    const double along = share * static_cast<double>(bones.size()) - 0.5;
    const int bone = std::clamp(floor_int(along), 0, count_of(bones) - 1);
    const auto blend = static_cast<float>(bone + 1 < count_of(bones) ? ease(2 * (along - bone) - 0.5) : 0);
    part.joints.insert(part.joints.end(), {bones[bone], blend > 0 ? bones[bone + 1] : 0, 0, 0});
    part.weights.insert(part.weights.end(), {1 - blend, blend, 0, 0});
    return glm::mix(from, to, share) + (across * std::sin(angle) + glm::dvec3(0, 0, std::cos(angle))) *
                                           (radius_m * std::cbrt(round_to(std::sin(pi * share), 1e9)));
  });
}

void finish(Model& model, Part part, const char* material, const std::array<double, 4>& colour) {
  weld(part);
  repair_directions(part);
  part.material = count_of(model.materials);
  model.materials.push_back(material_from_json(
      {{"name", material}, {"pbrMetallicRoughness", {{"baseColorFactor", colour}, {"metallicFactor", 0}}}}));
  model.parts.push_back(std::move(part));
}

/// A closed rod, which lies in the plane of Y and Z.
void add_rod(Part& part, glm::dvec3 from, glm::dvec3 to, double radius_m) {
  const glm::dvec3 across = glm::normalize(glm::cross(to - from, glm::dvec3(-1, 0, 0)));
  add_surface(part, 3, 8, [&](double share, double angle) {
    const double along = std::round(share);
    const double girth = share > 0.1 && share < 0.9 ? radius_m : 0;
    return glm::mix(from, to, along) + (across * std::sin(angle) - glm::dvec3(std::cos(angle), 0, 0)) * girth;
  });
}

}  // namespace

HeightImage sample_tile(const Layout& layout, Cell tile, const HeightFunction& height_m) {
  HeightImage image{layout.tile_size, layout.tile_size};
  for (int y = 0; y < layout.tile_size; ++y) {
    for (int x = 0; x < layout.tile_size; ++x) {
      const Vec2 at = layout.position(tile.x * layout.tile_cells() + x, tile.y * layout.tile_cells() + y);
      image.samples.push_back(static_cast<uint16_t>(
          std::clamp(std::round((height_m(at.x, at.y) - layout.lowest_m) / layout.step_m()), 0.0, 65535.0)));
    }
  }
  return image;
}

Model make_figure(Figure figure) {
  Model model{.skins = {{}}};
  std::vector<glm::dvec3> places;
  const auto add_bone = [&](const std::string& name, int parent, const glm::dvec3& at) {
    model.nodes.push_back({name, parent, Pose{parent < 0 ? at : at - places[parent]}.transform()});
    model.skins[0].joints.push_back(count_of(places));
    model.skins[0].inverse_binds.push_back(from_glm(Pose{-at}.matrix()));
    places.push_back(at);
    return static_cast<uint32_t>(places.size() - 1);
  };
  const bool body = figure == Figure::body;
  const double cloth_m = body ? 0 : 0.015;
  Part part{.skin = 0};
  const uint32_t hips = add_bone("hips", -1, {0, 0.9, 0});
  const uint32_t spine = add_bone("spine", 0, {0, 1.2, 0});
  const uint32_t head = add_bone("head", 1, {0, 1.5, 0});
  add_limb(part, {0, 0.85, 0}, {0, 1.52, 0}, 0.16 + cloth_m, {hips, spine});
  if (body) add_limb(part, {0, 1.5, 0}, {0, 1.75, 0}, 0.1, {head});
  for (const auto& [suffix, side] : {std::pair("_l", 1.0), std::pair("_r", -1.0)}) {
    const uint32_t upper = add_bone(std::string("upperarm") + suffix, 1, {side * 0.1, 1.42, 0});
    const uint32_t fore = add_bone(std::string("forearm") + suffix, static_cast<int>(upper), {side * 0.35, 1.42, 0});
    const uint32_t finger = add_bone(std::string("finger") + suffix, static_cast<int>(fore), {side * 0.6, 1.42, 0});
    const uint32_t leg = add_bone(std::string("leg") + suffix, 0, {side * 0.08, 0.9, 0});
    add_limb(part, {side * 0.1, 1.42, 0}, {side * 0.85, 1.42, 0}, 0.045 + cloth_m, {upper, fore, finger});
    if (body) add_limb(part, {side * 0.08, 0.95, 0}, {side * 0.11, 0, 0}, 0.07, {leg});
  }
  part.node = count_of(model.nodes);
  model.nodes.push_back({body ? "Body" : "Shirt"});
  finish(model, std::move(part), body ? "clay" : "cloth",
         body ? std::array{0.6, 0.5, 0.42, 1.0} : std::array{0.1, 0.25, 0.6, 1.0});
  return model;
}

Animation make_bend(const Model& model, const Names& bones, double angle_deg) {
  const auto half = static_cast<float>(radians(angle_deg) / 2);
  Animation clip{"Bend"};
  for (int node = 0; node < count_of(model.nodes); ++node) {
    if (!contains(bones, model.nodes[node].name)) continue;
    clip.channels.push_back({node,
                             Channel::Target::rotation,
                             Channel::Interpolation::linear,
                             {0, 0.5, 1},
                             {0, 0, 0, 1, 0, 0, std::sin(half), std::cos(half), 0, 0, 0, 1}});
  }
  return clip;
}

void swell(Part& part, double distance_m) {
  for (size_t i = 0; i < part.positions.size(); ++i)
    part.positions[i] += static_cast<float>(distance_m) * part.normals[i];
}

Model make_boulder(int rings) {
  Model model{.nodes = {{"Boulder"}}};
  Part part;
  add_surface(part, rings, 2 * rings, [](double share, double angle) {
    const glm::dvec3 out(std::sin(pi * share) * std::sin(angle), -std::cos(pi * share),
                         std::sin(pi * share) * std::cos(angle));
    return out * (0.8 + 0.1 * std::sin(4 * out.x + 1) * std::sin(5 * out.y) + 0.05 * std::sin(9 * out.z));
  });
  finish(model, std::move(part), "stone", {0.35, 0.34, 0.32, 1});
  return model;
}

Model make_lamp() {
  Model model{.nodes = {{"Lamp"}}};
  Part part;
  add_rod(part, {0, 0, 0}, {0, 1.2, 0}, 0.1);
  add_rod(part, {0, 1.2, 0}, {0, 5.5, 0}, 0.06);
  add_rod(part, {0, 5.45, 0}, {0, 5.8, 1.1}, 0.04);
  add_rod(part, {0, 5.8, 1}, {0, 5.85, 1.7}, 0.11);
  finish(model, std::move(part), "iron", {0.03, 0.05, 0.05, 1});
  return model;
}

Model make_tree() {
  Model model{.nodes = {{"Tree"}}};
  Part trunk;
  add_rod(trunk, {0, -0.5, 0}, {0, 3.5, 0}, 0.2);
  finish(model, std::move(trunk), "bark", {0.1, 0.065, 0.04, 1});
  Part crown = make_boulder(12).parts.front();
  transform_part(crown, Pose{.translation = {0, 5.4, 0}, .scale = {3, 3.6, 3}}.matrix());
  finish(model, std::move(crown), "leaves", {0.06, 0.17, 0.035, 1});
  return model;
}

Layout town_layout() { return {{4, 4}, 253, {1009, 1009}, 1, {}, -100, 156}; }

double town_height_m(double x, double y) {
  const auto hill = [&](double at_x, double at_y, double radius_m) {
    return std::exp(-(square(x - at_x) + square(y - at_y)) / square(radius_m));
  };
  // The bypass runs through a notch in a ridge, and the flyover spans that.
  const double ridge_m = 7 * hill(520, 115, 170) * ease((std::abs(y - 115) - 8) / 22);
  return -48 + ridge_m + 0.008 * y + 14 * hill(300, 640, 210) + 11 * hill(880, 620, 190) - 4 * hill(650, 300, 140) +
         0.7 * std::sin(x / 47) * std::cos(y / 61);
}

}  // namespace bakewell
