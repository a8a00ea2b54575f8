#include "tests/support/finished_roads.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/groups.h"
#include "core/json.h"
#include "formats/gltf_reader.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/testing.h"

namespace bakewell {

FinishedRoads::FinishedRoads(const Scratch& project, const Names& folders) : project_(project) {
  for (const std::string& file : glob_files(project.root(), "out/**/*.glb")) {
    if (!contains(folders, split(file, '/')[1])) continue;
    const Model model = read_gltf(project.read(file), {});
    const auto& placement = model.nodes.front().local.translation;
    for (const Part& part : model.parts) {
      const std::string material = Json::parse(model.materials[part.material].json)["name"];
      const auto corner = [&](size_t i) {
        const float* at = &part.positions[3 * part.indices[i]];
        return Vec3{at[0] + placement[0], at[2] + placement[2], at[1] + placement[1]};
      };
      for (size_t i = 0; i < part.indices.size(); i += 3) {
        faces_.push_back({{corner(i), corner(i + 1), corner(i + 2)}, material});
        index_.add(box_of(corner(i).xy(), corner(i + 1).xy(), corner(i + 2).xy()).grown(1e-3));
      }
    }
  }
}

std::vector<double> FinishedRoads::heights(Vec2 point, const std::string& material) const {
  std::vector<double> found;
  for (const int number : index_.overlapping(box_of(point))) {
    const Face& face = faces_[number];
    if (!face.material.starts_with(material) || face.area_m2() < 1e-6) continue;
    double z = 0;
    bool inside = true;
    for (size_t k = 0; k < 3; ++k) {
      const Vec2 from = face.corners[(k + 1) % 3].xy();
      const Vec2 edge = face.corners[(k + 2) % 3].xy() - from;
      inside = inside && cross(point - from, edge) > -1e-4 * length(edge);
      z += cross(point - from, edge) / (2 * face.area_m2()) * face.corners[k].z;
    }
    if (inside) found.push_back(z);
  }
  return found;
}

std::vector<FinishedRoads::Face> FinishedRoads::faces_of(const std::string& material) const {
  std::vector<Face> found;
  std::copy_if(faces_.begin(), faces_.end(), std::back_inserter(found),
               [&](const Face& face) { return face.material == material; });
  return found;
}

double FinishedRoads::area_m2(const std::string& material, const Box& within) const {
  double total = 0;
  for (const Face& face : faces_)
    total += face.material.starts_with(material) && within.contains(face.centre().xy()) ? face.area_m2() : 0;
  return total;
}

double FinishedRoads::lowest_z(const std::string& material, const Box& within) const {
  double lowest = infinity;
  for (const Face& face : faces_) {
    if (face.material.starts_with(material) && within.contains(face.centre().xy()))
      lowest = std::min({lowest, face.corners[0].z, face.corners[1].z, face.corners[2].z});
  }
  return lowest;
}

std::vector<Vec3> FinishedRoads::centreline(const std::string& road) const {
  const Json facts = Json::parse(project_.read("out/roads/" + road + ".json"));
  std::vector<Vec3> points;
  for (const Json& point : facts["centreline"]) points.push_back({point[0], point[1], point[2]});
  return points;
}

int FinishedRoads::junction_count() const { return count_of(glob_files(project_.root(), "out/junctions/**/*.json")); }

std::optional<double> FinishedRoads::carriageway_near(Vec3 point) const {
  for (const double z : heights(point.xy(), "carriageway")) {
    if (std::abs(z - point.z) < 2) return z;
  }
  return std::nullopt;
}

void FinishedRoads::drive(const std::string& road) const {
  const Json facts = Json::parse(project_.read("out/roads/" + road + ".json"));
  const std::vector<Vec3> line = centreline(road);
  int holes = 0;
  double kink_m = 0;
  double drift_m = 0;
  double steepest_percent = 0;
  for (size_t i = 2; i + 1 < line.size(); ++i) {
    const Vec2 heading = unit(line[i].xy() - line[i - 1].xy());
    const double run_m = distance(line[i].xy(), line[i - 1].xy());
    if (run_m > 1) steepest_percent = std::max(steepest_percent, std::abs(line[i].z - line[i - 1].z) / run_m * 100);
    drift_m = std::max(drift_m, std::abs(carriageway_near(line[i]).value_or(infinity) - line[i].z));
    for (const double side : {-0.4, 0.0, 0.4}) {
      const auto at = [&](double ahead_m) {
        return carriageway_near(at_height(
            line[i].xy() + right_of(heading) * (side * facts["width"].get<double>()) + heading * ahead_m, line[i].z));
      };
      const auto before = at(-0.2);
      const auto here = at(0);
      const auto after = at(0.2);
      if (before && here && after) {
        kink_m = std::max(kink_m, std::abs(*before + *after - 2 * *here));
      } else {
        ++holes;
      }
    }
  }
  INFO("road/" << road);
  CHECK(holes == 0);
  CHECK(kink_m <= 0.03);
  CHECK(drift_m <= 0.02);
  CHECK(steepest_percent <= facts["max_gradient"].get<double>() + 0.3);
}

void FinishedRoads::check_sound() const {
  const Names roads = glob_files(project_.path("out/roads"), "**/*.json");
  REQUIRE(!roads.empty());
  for (const std::string& file : roads) drive(without_extension(file));
  int overlaid = 0;
  int upside_down = 0;
  for (const Face& face : faces_) {
    if (face.material == "skirt" || face.material == "marking") continue;
    upside_down += int{face.area_m2() < -1e-3};
    if (face.area_m2() < 0.05) continue;
    const auto layers = [&](const std::string& material) {
      const std::vector<double> found = heights(face.centre().xy(), material);
      return std::count_if(found.begin(), found.end(), [&](double z) { return std::abs(z - face.centre().z) < 1; });
    };
    overlaid += int{layers("") - layers("marking") - layers("skirt") != 1};
  }
  CHECK(overlaid == 0);
  CHECK(upside_down == 0);
}

std::map<std::string, double> probed_heights(const Scratch& project, Vec2 point) {
  const Json probed =
      Json::parse(project.run({"probe", fmt::format("{}", point.x), fmt::format("{}", point.y)}).output);
  std::map<std::string, double> heights;
  for (const Json& surface : probed["surfaces"]) {
    heights.emplace(surface["kind"], surface["z"]);
    if (surface["ground"] == true) heights.emplace("ground", surface["z"]);
  }
  return heights;
}

std::string road_yaml(const std::string& name, const std::string& type, const std::vector<Vec2>& points,
                      const std::string& more) {
  Names texts;
  for (const Vec2 point : points) texts.push_back(fmt::format("[{:.3f}, {:.3f}]", point.x, point.y));
  return fmt::format("  {}: {{type: {}, points: [{}], {}}}\n", name, type, joined(texts, ", "), more);
}

}  // namespace bakewell
