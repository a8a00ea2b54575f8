#include "kinds/mesh/gallery.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/box_index.h"
#include "formats/gltf_reader.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/transforms.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

constexpr PageSection gallery_section{.place = 20, .title = "Meshes"};
constexpr int picture_pixels = 128;
// More pictures than this make a page too heavy to mail.
constexpr size_t most_pictured_meshes = 300;

using Triangles = std::vector<glm::dvec3>;

/// The corners of each level's triangles, seen from the front, a little above and to one side.
void add_levels(const Model& model, int level_total, std::vector<Triangles>& levels) {
  const glm::dmat3 view =
      glm::mat3_cast(glm::angleAxis(0.25, glm::dvec3(1, 0, 0)) * glm::angleAxis(-0.5, glm::dvec3(0, 1, 0)));
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  for (const Part& part : model.parts) {
    if (is_never_drawn(model.nodes[part.node].name)) continue;
    const auto name = parse_level_name(model.nodes[part.node].name);
    // The nodes of a lone level have no number.
    const size_t level = name && level_total > 1 ? static_cast<size_t>(name->level) : 0;
    if (!name && level_total > 1) continue;
    levels.resize(std::max(levels.size(), level + 1));
    const Floats positions = model_positions(part, worlds);
    for (const uint32_t index : part.indices) levels[level].push_back(view * vector_at(positions, index));
  }
}

std::string render(const Triangles& corners, const Box& frame) {
  const double scale = (picture_pixels - 4) / std::max({frame.high.x - frame.low.x, frame.high.y - frame.low.y, 1e-12});
  std::vector<double> shades(static_cast<size_t>(picture_pixels) * picture_pixels, 1);
  std::vector<double> depths(shades.size(), -infinity);
  for (size_t i = 0; i < corners.size(); i += 3) {
    const auto at = [&](size_t k) {
      return Vec2{picture_pixels / 2.0 + (corners[i + k].x - frame.centre().x) * scale,
                  picture_pixels / 2.0 - (corners[i + k].y - frame.centre().y) * scale};
    };
    const double area = cross(at(1) - at(0), at(2) - at(0));
    if (area == 0) continue;
    const glm::dvec3 normal = glm::normalize(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]));
    for_each_cell(box_of(at(0), at(1), at(2)), 1, [&](Cell cell) {
      const Vec2 point{cell.x + 0.5, cell.y + 0.5};
      const double a = cross(at(2) - at(1), point - at(1)) / area;
      const double b = cross(at(0) - at(2), point - at(2)) / area;
      const double depth = a * corners[i].z + b * corners[i + 1].z + (1 - a - b) * corners[i + 2].z;
      const bool in_picture = std::min(cell.x, cell.y) >= 0 && std::max(cell.x, cell.y) < picture_pixels;
      if (!in_picture || a < 0 || b < 0 || a + b > 1 || depth < depths[cell.y * picture_pixels + cell.x]) return;
      depths[cell.y * picture_pixels + cell.x] = depth;
      shades[cell.y * picture_pixels + cell.x] = 0.15 + 0.65 * std::abs(glm::dot(normal, glm::dvec3(-0.4, 0.5, 0.77)));
    });
  }
  return picture_uri(picture_pixels, shades);
}

std::string pictures_of(const Build& build, const Product& product, int level_total) {
  std::vector<Triangles> levels;
  for (const OutputFile& file : product.files) {
    if (file.path.ends_with(".glb"))
      add_levels(read_gltf(build.engine.blobs().get(file.blob), {}), level_total, levels);
  }
  Box frame;
  for (const glm::dvec3& corner : levels.empty() ? Triangles{} : levels.front()) frame.add(Vec2{corner.x, corner.y});
  std::string html;
  for (size_t level = 0; level < levels.size(); ++level)
    html += fmt::format(R"(<img alt="Level {}" src="{}">)", level, render(levels[level], frame));
  return html;
}

}  // namespace

void add_mesh_gallery(const Build& build, Page& page) {
  const auto& meshes = build.project.declared<MeshSpec>();
  std::set<AssetId> pictured;
  for (const Finding& finding : page.findings) {
    if (finding.subject.asset.is(mesh_id) && pictured.size() < most_pictured_meshes)
      pictured.insert(finding.subject.asset);
  }
  std::string html =
      meshes.size() > most_pictured_meshes
          ? fmt::format("<p>{} are pictured: those with findings, then the first by name.</p>", most_pictured_meshes)
          : "";
  for (const auto& mesh : meshes) {
    const AssetId& id = mesh.subject.asset;
    const auto* facts = build.facts_of<MeshFacts>(id);
    const auto& product = build.assets().at(id).product;
    if (facts == nullptr || !product) continue;
    if (pictured.size() < most_pictured_meshes) pictured.insert(id);
    Names counts;
    for (const LevelFacts& level : facts->chain.levels) counts.push_back(std::to_string(level.triangles));
    html += fmt::format(R"(<div class="item mesh"><p>{} <small>{} triangles</small></p>{}</div>)",
                        markup_text(id.text()), joined(counts, ", "),
                        pictured.contains(id) ? pictures_of(build, *product, facts->chain.own_levels) : "");
  }
  page.add(gallery_section, html);
}

}  // namespace bakewell
