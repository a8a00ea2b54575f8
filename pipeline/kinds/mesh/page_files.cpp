#include "kinds/mesh/page_files.h"

#include "core/groups.h"
#include "formats/glb_file.h"
#include "formats/glb_images.h"
#include "geometry/meshes/node_names.h"
#include "kinds/mesh/published.h"
#include "kinds/texture/exhibit.h"

namespace bakewell {
namespace {

/// The list that has a node, in a scene or under a parent.
Json& siblings_of(Json& document, size_t node) {
  for (Json& other : document["nodes"]) {
    if (other.contains("children") && contains(other["children"], Json(node))) return other["children"];
  }
  return document["scenes"][0]["nodes"];
}

/// MSFT_lod keeps them outside it.
void bring_levels_into_scene(Json& document) {
  for (size_t node = 0; node < document["nodes"].size(); ++node) {
    const Json lower = document["nodes"][node].value("/extensions/MSFT_lod/ids"_json_pointer, Json::array());
    for (const Json& other : lower) siblings_of(document, node).push_back(other);
  }
}

}  // namespace

PageImages page_images(Build& build, const MeshFacts& facts) {
  PageImages images;
  for (const auto& [uri, recipe] : facts.for_page.recipes_by_uri)
    images[uri] = {texture_attachment(shown_image(build, recipe)).key(),
                   contains(facts.for_page.see_through_uris, uri)};
  return images;
}

std::string with_page_images(std::string_view glb, const PageImages& images) {
  std::map<std::string, ImageLink> links;
  for (const Json& image : GlbFile(glb, 0).json.value("images", Json::array())) links.try_emplace(image.at("uri"));
  for (const auto& [uri, image] : images) links[uri] = {.uri = image.key, .is_see_through = image.is_see_through};
  return relink_images(glb, links);
}

std::string glb_for_viewer(std::string_view glb, const PageImages& images, int level_total) {
  GlbFile file(with_page_images(glb, images), 0);
  bring_levels_into_scene(file.json);
  for (Json& node : file.json["nodes"]) {
    const std::string name = node.value("name", "");
    node.erase("extras");
    if (!node.contains("mesh")) continue;
    node["extras"] = {{"level", level_of_published_node(name, level_total)},
                      {"piece", parse_level_name(name).value_or(LevelName{name}).base}};
  }
  return std::move(file).bytes();
}

}  // namespace bakewell
