#include "kinds/mesh/gallery.h"

#include <fmt/format.h>
#include <algorithm>
#include <tuple>
#include "formats/gltf_materials.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/published.h"
#include "kinds/mesh/spec.h"
#include "report/model_picture.h"

namespace bakewell {
namespace {

constexpr PageSection gallery_section{.place = 20, .title = "Meshes"};
constexpr int picture_pixels = 128;
// More pictures than this make a page too heavy to mail.
constexpr size_t most_pictured_meshes = 300;

Materials materials_of(Build& build, const MeshFacts& facts, const Model& model) {
  Materials materials{surfaces_of(model), std::vector<Thumbnail>(model.images.size())};
  for (const SurfaceMaterial& surface : materials.surfaces) {
    if (surface.image >= 0 && materials.images[surface.image].values.empty())
      materials.images[surface.image] = thumbnail_of(build, facts, model.images[surface.image]);
  }
  return materials;
}

std::string pictures_of(Build& build, const MeshFacts& facts, const Product& product) {
  std::string html;
  Bounds frame;
  // One file has every level, or each has the next.
  for (const Model& model : published_models(build.engine.blobs(), product.files, facts.chain.own_levels)) {
    const Materials materials = materials_of(build, facts, model);
    for (int level = 0; level < facts.chain.own_levels; ++level) {
      const Shape shape = shape_of(model, model.parts, level);
      if (shape.empty()) continue;
      if (level == 0) frame = bounds_of(shape);
      ModelPicture picture(frame, picture_pixels);
      picture.draw(shape, materials);
      html += fmt::format(R"(<img alt="Level {}" src="{}">)", level, picture.uri());
    }
  }
  return html;
}

struct Exhibit {
  const Asset* asset = nullptr;
  const MeshFacts* facts = nullptr;
  bool has_finding = false;
  // At any level but an impostor.
  double least_silhouette = 1;
  double most_paint = 0;
};

std::vector<Exhibit> worst_first(const Build& build) {
  std::vector<Exhibit> exhibits;
  for (const auto& mesh : build.project().declared<MeshSpec>()) {
    const AssetId& id = mesh.subject.asset;
    const auto* facts = build.facts_of<MeshFacts>(id);
    if (facts == nullptr || !build.find(id)->product) continue;
    Exhibit& exhibit =
        exhibits.emplace_back(Exhibit{build.find(id), facts, !build.diagnostics.findings_of(id).empty()});
    for (const LodFacts& level : facts->chain.levels) {
      if (level.origin == LodFacts::Origin::impostor) continue;
      exhibit.least_silhouette = std::min({exhibit.least_silhouette, level.silhouette, level.bent_silhouette});
      exhibit.most_paint = std::max(exhibit.most_paint, level.paint);
    }
  }
  const auto rank = [](const Exhibit& exhibit) {
    return std::tuple(!exhibit.has_finding, exhibit.least_silhouette - exhibit.most_paint);
  };
  std::stable_sort(exhibits.begin(), exhibits.end(),
                   [&](const Exhibit& a, const Exhibit& b) { return rank(a) < rank(b); });
  return exhibits;
}

}  // namespace

void add_mesh_gallery(Build& build, Page& page) {
  const std::vector<Exhibit> exhibits = worst_first(build);
  std::string html = exhibits.size() > most_pictured_meshes
                         ? fmt::format("<p>The worst {} are pictured.</p>", most_pictured_meshes)
                         : "";
  Names pictures(exhibits.size());
  in_parallel(std::min(exhibits.size(), most_pictured_meshes), [&](size_t number) {
    pictures[number] = pictures_of(build, *exhibits[number].facts, exhibits[number].asset->product.value());
  });
  for (size_t number = 0; number < exhibits.size(); ++number) {
    const Exhibit& exhibit = exhibits[number];

    Names counts;
    for (const LodFacts& level : exhibit.facts->chain.levels) counts.push_back(std::to_string(level.triangles));
    std::string kept;
    if (exhibit.facts->chain.own_levels > 1)
      kept = fmt::format("; at worst {:.0f}% of its silhouette, and {:.0f}% in the wrong colour",
                         100 * exhibit.least_silhouette, 100 * exhibit.most_paint);
    html += fmt::format(R"(<div class="item mesh"><p>{} <small>{} triangles{}</small></p>{}</div>)",
                        markup_text(exhibit.asset->subject.asset.text()), joined(counts, ", "), kept, pictures[number]);
  }
  page.add(gallery_section, html);
}

}  // namespace bakewell
