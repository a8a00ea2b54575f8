#include "formats/collada_text.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>
#include "core/errors.h"
#include "core/limits.h"
#include "core/text.h"

namespace bakewell {
namespace {

/// Those that reach the model, or that only arrange others.
const std::set<std::string, std::less<>>& read_elements() {
  static const Names names = split(
      "COLLADA IDREF_array Name_array accessor ambient animation animation_clip annotate aspect_ratio bind "
      "bind_material "
      "bind_shape_matrix bind_vertex_input blinn camera channel color constant constant_attenuation controller data "
      "diffuse "
      "directional effect emission falloff_angle falloff_exponent float float2 float3 float4 float_array format "
      "geometry hex image "
      "index_of_refraction init_from input instance_animation instance_camera instance_controller instance_effect "
      "instance_geometry instance_image instance_light instance_material instance_node instance_visual_scene joints "
      "lambert "
      "library_animation_clips library_animations library_cameras library_controllers library_effects "
      "library_geometries "
      "library_images library_lights library_materials library_nodes library_visual_scenes light linear_attenuation "
      "lines "
      "linestrips lookat magfilter material matrix mesh minfilter mipfilter morph newparam node optics p "
      "param perspective "
      "phong point polygons polylist profile_COMMON quadratic_attenuation ref reflective reflectivity rotate sampler "
      "sampler2D "
      "scale scene shininess skeleton skin source specular spot surface targets technique technique_common texture "
      "translate "
      "transparency transparent triangles trifans tristrips v vcount vertex_weights vertices visual_scene wrap_s "
      "wrap_t xfov "
      "xmag yfov ymag zfar znear",
      ' ');
  static const std::set<std::string, std::less<>> elements(names.begin(), names.end());
  return elements;
}

/// Whether a <transparent> holds a map in which black is solid.
bool has_inverted_mask(std::string_view document) {
  for (size_t at = document.find("_ZERO\""); at != std::string::npos; at = document.find("_ZERO\"", at + 1)) {
    const size_t next = document.find('<', at);
    if (next != std::string::npos && document.compare(next, 8, "<texture") == 0) return true;
  }
  return false;
}

struct Tag {
  std::string_view name;
  bool opens = false;
  bool closes = false;
  std::string_view text;  ///< All between its angle brackets.
};

/// Takes the text up to the end of the next tag. Its name is empty for a comment or the like.
Tag take_tag(std::string_view& text) {
  text.remove_prefix(std::min(text.find('<'), text.size()));
  const std::string_view ending = text.starts_with("<!--") ? "-->" : text.starts_with("<![") ? "]]>" : ">";
  std::string_view inside = text.substr(0, text.find(ending));
  text.remove_prefix(std::min(inside.size() + 1, text.size()));
  if (inside.size() < 2 || inside[1] == '!' || inside[1] == '?') return {};
  const bool is_end = inside[1] == '/';
  inside.remove_prefix(is_end ? 2 : 1);
  return {inside.substr(0, inside.find_first_of(" \t\r\n/")), !is_end, is_end || inside.ends_with('/'), inside};
}

/// Empty if it has none.
std::string_view attribute_of(const Tag& tag, std::string_view key) {
  for (std::string_view rest = tag.text.substr(tag.name.size());;) {
    const size_t open = rest.find_first_of("\"'");
    const size_t close = open == std::string_view::npos ? open : rest.find(rest[open], open + 1);
    if (close == std::string_view::npos) return "";
    if (trimmed(rest.substr(0, rest.find('='))) == key) return rest.substr(open + 1, close - open - 1);
    rest.remove_prefix(close + 1);
  }
}

/// The nodes of a document, and which of them copy others in.
class NodeGraph {
 public:
  explicit NodeGraph(std::string_view text) {
    std::vector<size_t> open;
    while (!text.empty()) {
      const Tag tag = take_tag(text);
      const bool is_node = tag.name == "node" || tag.name == "visual_scene";
      if (is_node && tag.opens) {
        if (!open.empty()) nodes_[open.back()].children.push_back(nodes_.size());
        by_name_[attribute_of(tag, "id")] = nodes_.size();
        by_name_.try_emplace(attribute_of(tag, "name"), nodes_.size());
        open.push_back(nodes_.size());
        nodes_.emplace_back();
      }
      if (open.empty()) continue;
      if (tag.opens && tag.name == "instance_node") nodes_[open.back()].copied.push_back(attribute_of(tag, "url"));
      if (tag.opens && tag.name.starts_with("instance_") && tag.name != "instance_material")
        ++nodes_[open.back()].instances;
      if (is_node && tag.closes) open.pop_back();
    }
  }

  void check_size() {
    for (size_t node = 0; node < nodes_.size(); ++node) size_of(node, 0);
  }

 private:
  struct Node {
    std::vector<size_t> children;
    std::vector<std::string_view> copied;
    size_t instances = 0;
    size_t size = 0;  ///< With all below it. 0 until it is known.
    size_t height = 0;
  };

  size_t size_of(size_t number, size_t depth) {
    Node& node = nodes_[number];
    if (depth + node.height > most_collada_depth)
      throw FormatError(
          fmt::format("its nodes are nested over {} deep, or one is an instance of itself", most_collada_depth));
    if (node.size > 0) return node.size;
    std::vector<size_t> below = node.children;
    for (const std::string_view url : node.copied) {
      const auto named = url.size() < 2 ? by_name_.end() : by_name_.find(url.substr(1));
      if (named != by_name_.end()) below.push_back(named->second);
    }
    size_t size = 1 + node.instances - node.copied.size();
    for (const size_t other : below) {
      size += size_of(other, depth + 1);
      node.height = std::max(node.height, nodes_[other].height + 1);
    }
    if (size > most_collada_nodes)
      throw FormatError(
          fmt::format("it has over {} nodes and instances, which is the limit; split the scene", most_collada_nodes));
    return node.size = size;
  }

  std::vector<Node> nodes_;
  std::map<std::string_view, size_t> by_name_;  ///< By id or, where no id is the same, by name.
};

}  // namespace

ColladaLosses unread_collada_elements(std::string_view document) {
  ColladaLosses losses;
  std::set<std::string_view> unknown;
  int skipped_depth = 0;
  int scenes = 0;
  for (std::string_view text = document; !text.empty();) {
    const Tag tag = take_tag(text);
    const bool is_within_skipped = skipped_depth > 0;
    if (tag.name.empty() || (!is_within_skipped && read_elements().contains(tag.name))) {
      scenes += int{tag.opens && tag.name == "visual_scene"};
      continue;
    }
    skipped_depth += int{tag.opens} - int{tag.closes};
    // These two are for the program that wrote the file.
    if (!is_within_skipped && !tag.closes && tag.name != "extra" && tag.name != "asset") unknown.insert(tag.name);
  }
  for (const std::string_view name : unknown)
    losses.of_file.push_back({"COLLADA elements", std::string(name), bake_or_remove});
  if (scenes > 1) losses.of_file.push_back({"other scenes", "", "Export each scene to a file of its own."});
  for (const char* setting : {"<wrap_s>CLAMP", "<wrap_t>CLAMP", "<wrap_s>MIRROR", "<wrap_t>MIRROR", "<wrap_s>BORDER",
                              "<wrap_t>BORDER", "<magfilter>NEAREST"}) {
    if (document.find(setting) != std::string::npos)
      losses.of_file.push_back({"the wrapping or filtering of a map", "", "Export glTF or FBX."});
  }
  if (has_inverted_mask(document))
    losses.of_file.push_back(
        {"the inversion of a transparency map", "", "Export it with `A_ONE`, where white is solid."});
  for (const char* curve : {"BEZIER", "HERMITE", "BSPLINE", "CARDINAL", "STEP"}) {
    if (document.find(std::string(curve) + " ") != std::string::npos ||
        document.find(std::string(curve) + "<") != std::string::npos)
      losses.of_clips.push_back(
          {"the shape of curves between their keys", curve, "Bake a key on every frame when you export COLLADA."});
  }
  return losses;
}

void check_collada_size(std::string_view document) { NodeGraph(document).check_size(); }

}  // namespace bakewell
