#include "formats/lights_and_cameras.h"

#include <algorithm>
#include "core/geometry.h"
#include "core/json.h"

namespace bakewell {
namespace {

/// A value that is not a number becomes the least.
double within(double value, double least, double most) { return value > least ? std::min(value, most) : least; }

}  // namespace

std::string light_json(const Light& light) {
  constexpr std::array types{"point", "directional", "spot"};
  const double brightest = within(*std::max_element(light.colour.begin(), light.colour.end()), 1, 1e12);
  Json json{{"name", light.name},
            {"type", types[static_cast<size_t>(light.type)]},
            {"intensity", within(light.intensity, 0, 1e12) * brightest}};
  for (const double value : light.colour) json["color"].push_back(within(value / brightest, 0, 1));
  if (light.type == Light::Type::spot) {
    const double outer_rad = within(light.outer_cone_rad, 1e-3, pi / 2);
    json["spot"] = {{"innerConeAngle", within(light.inner_cone_rad, 0, 0.999 * outer_rad)},
                    {"outerConeAngle", outer_rad}};
  }
  return compact_json(json);
}

std::string camera_json(const Camera& camera) {
  const double near_m = within(camera.near_m, 1e-6, 1e9);
  const bool has_aspect = camera.aspect > 0 && camera.aspect < 1e3;
  Json lens{{"znear", near_m}, {"zfar", within(camera.far_m, 2 * near_m, 1e12)}};
  const char* type = camera.half_height_m > 0 ? "orthographic" : "perspective";
  if (camera.half_height_m > 0) {
    lens["ymag"] = within(camera.half_height_m, 1e-6, 1e9);
    lens["xmag"] = lens["ymag"].get<double>() * (has_aspect ? camera.aspect : 1);
  } else {
    lens["yfov"] = within(camera.vertical_fov_rad, 1e-3, 3.14);
    if (has_aspect) lens["aspectRatio"] = camera.aspect;
  }
  return compact_json({{"name", camera.name}, {"type", type}, {type, lens}});
}

}  // namespace bakewell
