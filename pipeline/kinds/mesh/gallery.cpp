#include "kinds/mesh/gallery.h"

#include <fmt/format.h>
#include <algorithm>
#include <tuple>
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

std::string pictures_of(const Build& build, const Product& product, int level_total) {
  const std::vector<Model> models = published_models(build, product.files, level_total);
  std::string html;
  Bounds frame;
  for (int level = 0; level < level_total; ++level) {
    Shape shape;
    for (const Model& model : models) append(shape, shape_of(model, model.parts, level));
    if (shape.empty()) continue;
    if (level == 0) frame = bounds_of(shape);
    ModelPicture picture(frame, picture_pixels);
    picture.draw(shape, ModelPicture::clay);
    html += fmt::format(R"(<img alt="Level {}" src="{}">)", level, picture.uri());
  }
  return html;
}

struct Exhibit {
  const Asset* asset = nullptr;
  const ChainFacts* chain = nullptr;
  bool has_finding = false;
  double least_kept = 1;  ///< Of its silhouette, at any level but an impostor.
};

std::vector<Exhibit> worst_first(const Build& build) {
  std::vector<Exhibit> exhibits;
  for (const auto& mesh : build.project.declared<MeshSpec>()) {
    const AssetId& id = mesh.subject.asset;
    const auto* facts = build.facts_of<MeshFacts>(id);
    if (facts == nullptr || !build.find(id)->product) continue;
    Exhibit& exhibit =
        exhibits.emplace_back(Exhibit{build.find(id), &facts->chain, !build.verdict.findings_of(id).empty()});
    for (const LevelFacts& level : facts->chain.levels) {
      if (level.origin != LevelFacts::Origin::impostor)
        exhibit.least_kept = std::min({exhibit.least_kept, level.silhouette, level.bent_silhouette});
    }
  }
  const auto rank = [](const Exhibit& exhibit) { return std::tuple(!exhibit.has_finding, exhibit.least_kept); };
  std::stable_sort(exhibits.begin(), exhibits.end(),
                   [&](const Exhibit& a, const Exhibit& b) { return rank(a) < rank(b); });
  return exhibits;
}

}  // namespace

void add_mesh_gallery(const Build& build, Page& page) {
  const std::vector<Exhibit> exhibits = worst_first(build);
  std::string html = exhibits.size() > most_pictured_meshes
                         ? fmt::format("<p>The worst {} are pictured.</p>", most_pictured_meshes)
                         : "";
  for (size_t number = 0; number < exhibits.size(); ++number) {
    const auto& [asset, chain, has_finding, least_kept] = exhibits[number];
    Names counts;
    for (const LevelFacts& level : chain->levels) counts.push_back(std::to_string(level.triangles));
    const std::string kept =
        chain->own_levels > 1 ? fmt::format("; {:.0f}% of its silhouette at worst", 100 * least_kept) : "";
    const std::string pictures =
        number < most_pictured_meshes ? pictures_of(build, asset->product.value(), chain->own_levels) : "";
    html += fmt::format(R"(<div class="item mesh"><p>{} <small>{} triangles{}</small></p>{}</div>)",
                        markup_text(asset->subject.asset.text()), joined(counts, ", "), kept, pictures);
  }
  page.add(gallery_section, html);
}

}  // namespace bakewell
