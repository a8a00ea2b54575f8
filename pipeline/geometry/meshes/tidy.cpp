#include "geometry/meshes/tidy.h"

#include <fmt/format.h>

#include <set>

#include "core/errors.h"
#include "core/groups.h"
#include "core/srgb.h"
#include "geometry/meshes/animation.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/normals.h"
#include "geometry/meshes/tangents.h"
#include "geometry/meshes/transforms.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

// With no normals to go by, a scan stays smooth and a crate keeps its edges.
constexpr double guessed_crease_deg = 60;

void check_transforms(const Model& model) {
  for (const ModelNode& node : model.nodes) {
    if (!all_finite(from_glm(to_glm(node.local))))
      throw FormatError(fmt::format("the transform of '{}' is not a number", node.name));
  }
  for (const Skin& skin : model.skins) {
    const std::set<int> distinct(skin.joints.begin(), skin.joints.end());
    if (skin.joints.empty() || distinct.size() != skin.joints.size())
      throw FormatError("a skin has no joints, or lists one twice");
    if (!std::all_of(skin.inverse_binds.begin(), skin.inverse_binds.end(), all_finite<Matrix>))
      throw FormatError("a bind pose is not a number");
  }
}

void check_part(const Model& model, Part& part) {
  const auto require = [&](bool holds, const char* fault) {
    if (!holds) throw FormatError(fmt::format("its mesh '{}' {}", model.nodes[part.node].name, fault));
  };
  const size_t count = part.vertex_count();
  const auto fits = [&](const Floats& stream, size_t width) {
    return stream.empty() || stream.size() == width * count;
  };
  const auto all_fit = [&](const std::vector<Attribute>& attributes) {
    return std::all_of(attributes.begin(), attributes.end(), [&](const Attribute& attribute) {
      const size_t size = attribute.values.size();
      return size > 0 && count > 0 && size % count == 0 && size <= 4 * count;
    });
  };
  const auto uvs_fit = [&](const Floats& uvs) { return uvs.size() == 2 * count; };
  const auto morph_fits = [&](const MorphTarget& morph) {
    return fits(morph.positions, 3) && fits(morph.normals, 3) && fits(morph.tangents, 3) && all_fit(morph.attributes);
  };
  require(fits(part.normals, 3) && fits(part.tangents, 4) && fits(part.colours, 4) && all_fit(part.attributes) &&
              std::all_of(part.uv_sets.begin(), part.uv_sets.end(), uvs_fit) &&
              std::all_of(part.morphs.begin(), part.morphs.end(), morph_fits),
          "has attributes that do not match its vertices");
  require(all_finite(part.positions), "has a vertex whose position is not a number");
  require(std::all_of(part.indices.begin(), part.indices.end(), [&](uint32_t index) { return index < count; }),
          "has a triangle on a vertex that is not there");
  require(part.material >= -1 && part.material < count_of(model.materials) && part.skin >= -1 &&
              part.skin < count_of(model.skins),
          "has a material or skin that is not there");
  require(std::all_of(part.joints.begin(), part.joints.end(),
                      [&](uint32_t joint) { return joint < model.skins[part.skin].joints.size(); }),
          "is weighted to a joint that is not there");
  Part::for_each_stream(part, [](auto& stream) {
    for (auto& value : stream) value = std::isfinite(value) ? value + 0 : 0;
  });
  for (float& value : part.colours) value = std::clamp(value, 0.0F, 1.0F);
  for (Attribute& attribute : part.attributes) {
    if (!attribute.name.starts_with("COLOR_")) continue;
    for (float& value : attribute.values) value = std::clamp(value, 0.0F, 1.0F);
  }
}

void make_colours_linear(Part& part) {
  const auto convert = [&](Floats& colours) {
    const size_t width = colours.empty() ? 1 : colours.size() / part.vertex_count();
    for (size_t i = 0; i < colours.size(); ++i) {
      if (i % width < 3) colours[i] = static_cast<float>(linear_of_srgb(colours[i]));
    }
  };
  convert(part.colours);
  for (Attribute& attribute : part.attributes) {
    if (attribute.name.starts_with("COLOR_")) convert(attribute.values);
  }
}

void limit_influences(Model& model, Part& part, const TidyOptions& options, WeightFaults& faults) {
  ModelNode& node = model.nodes[part.node];
  const int clipped = normalise_weights(part, options.most_influences.value_or(usual_influences), node.name, faults);
  if (clipped == 0 || options.most_influences) return;
  node.losses.push_back({"skin weights beyond a vertex's four heaviest", node.name,
                         "Say `influences: 8` to keep eight weights, or `influences: 4` if four will do."});
}

[[noreturn]] void refuse_empty_model(const Model& model) {
  Names others;
  for (const Loss& loss : losses_of(model)) others.push_back(loss.what);
  sort_unique(others);
  const std::string instead = others.empty() ? "" : ", and Bakewell does not keep " + listed(others, 4);
  throw FormatError(
      "it holds no triangles to draw" + instead +
      "; if it is an animation, declare it under `clips`, and `exclude` it from any wildcard of `meshes`");
}

Part stub_of(const Part& part) {
  Part stub{.node = part.node, .positions = Floats(9), .normals = {0, 1, 0, 0, 1, 0, 0, 1, 0}, .indices = {0, 1, 2}};
  for (const MorphTarget& morph : part.morphs) stub.morphs.push_back({morph.name, morph.weight});
  return stub;
}

}  // namespace

WeightFaults tidy_meshes(Model& model, const TidyOptions& options) {
  check_transforms(model);
  std::erase_if(model.parts, [](const Part& part) { return part.indices.empty(); });
  if (const auto unmatched = select_nodes(model, options.node_patterns)) {
    Names names;
    for (const Part& part : model.parts) names.push_back(model.nodes[part.node].name);
    sort_unique(names);
    throw FormatError(fmt::format("no mesh in it matches '{}' of `nodes`; it holds {}", *unmatched, listed(names)));
  }
  drop_hidden(model, options.node_patterns);
  WeightFaults faults;
  for (Part& part : model.parts) {
    check_part(model, part);
    const size_t source_triangles = part.triangle_count();
    if (part.normals.empty()) generate_normals(part, options.is_gltf ? 0 : guessed_crease_deg);
    weld(part);
    if (model.notes.has_srgb_colours) make_colours_linear(part);
    // In glTF, a morph with no normals is one that does not change them.
    if (!options.is_gltf) generate_morph_normals(part);
    model.nodes[part.node].collapsed_triangles += static_cast<int>(source_triangles - part.triangle_count());
    if (part.skin >= 0 && !part.indices.empty()) limit_influences(model, part, options, faults);
  }
  std::erase_if(model.parts, [](const Part& part) { return part.indices.empty(); });
  tidy_animations(model);
  settle_bind_pose(model, !options.is_gltf);
  for (Part& part : model.parts) {
    const auto uv_set = part.material < 0 ? std::nullopt : model.materials[part.material].tangent_uv_set;
    if (part.tangents.empty() && uv_set) generate_tangents(part, *uv_set);
    model.nodes[part.node].zero_normals += repair_directions(part);
  }
  assign_levels(model);
  if (level_count(model) == 0) refuse_empty_model(model);
  return faults;
}

void tidy_clips(Model& model) {
  check_transforms(model);
  std::vector<Part> stubs;
  for (const Part& part : model.parts) {
    if (stubs.empty() || stubs.back().node != part.node) stubs.push_back(stub_of(part));
  }
  model = {.nodes = std::move(model.nodes),
           .parts = std::move(stubs),
           .skins = std::move(model.skins),
           .animations = std::move(model.animations),
           .last_levels_persist = model.last_levels_persist,
           .notes = {.copyright = model.notes.copyright}};
  tidy_animations(model);
  std::erase_if(model.animations, [](const Animation& animation) { return animation.channels.empty(); });
  if (model.animations.empty())
    throw FormatError(
        "it holds no animation of nodes or morph targets; if it is a mesh, declare it under `meshes`, and `exclude` it "
        "from any wildcard of `clips`");
  for (ModelNode& node : model.nodes) {
    node.camera_json.clear();
    node.light_json.clear();
  }
  assign_levels(model);
}

std::vector<int> materials_in_use(const Model& model) {
  std::vector<int> materials;
  for (const Part& part : model.parts) {
    if (part.material >= 0) materials.push_back(part.material);
    for (const VariantMaterial& variant : part.variant_materials) materials.push_back(variant.material);
  }
  sort_unique(materials);
  return materials;
}

Losses losses_of(const Model& model) {
  Losses losses = model.losses;
  for (const ModelNode& node : model.nodes) append(losses, node.losses);
  for (const int material : materials_in_use(model)) append(losses, model.materials[material].losses);
  for (const Animation& animation : model.animations) append(losses, animation.losses);
  sort_unique(losses);
  return losses;
}

}  // namespace bakewell
