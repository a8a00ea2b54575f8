#include "formats/fbx/reader.h"

#include <algorithm>
#include <map>
#include "core/geometry.h"
#include "core/groups.h"
#include "formats/fbx/attributes.h"
#include "formats/fbx/clips.h"
#include "formats/fbx/materials.h"
#include "formats/fbx/polygons.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/nodes.h"

namespace bakewell {
namespace {

/// Kinds of object that are read where they are used, or that only serve the program that saved them.
bool is_no_content(const FbxObject& object) {
  static const Names kinds{"AnimationCurve",      "AnimationCurveNode", "AnimationLayer", "AnimationStack",
                           "AudioLayer",          "BindingTable",       "Cache",          "Collection",
                           "CollectionExclusive", "ControlSetPlug",     "GlobalSettings", "Implementation",
                           "LayeredTexture",      "Material",           "Model",          "Pose",
                           "SceneInfo",           "SelectionNode",      "Texture",        "Video"};
  return contains(kinds, object.kind()) || object.kind().starts_with("MotionBuilder_");
}

Visibility visibility_of(const FbxScene& scene, const FbxObject& object) {
  const auto is_hidden_layer = [](const FbxLink& link) {
    return link.object->subclass == "DisplayLayer" && link.object->number("Show", 1) == 0;
  };
  // Blender hides each object by itself.
  if (object.number("Visibility", 1) == 0)
    return scene.is_from("blender") ? Visibility::hidden_alone : Visibility::hidden_with_children;
  const bool is_hidden =
      object.number("Show", 1) == 0 || std::any_of(object.parents.begin(), object.parents.end(), is_hidden_layer);
  return is_hidden ? Visibility::hidden_alone : Visibility::shown;
}

/// About how far anything reaches, for the tolerances of clips.
double reach_m(const Model& model) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  double reach = 0;
  for (const glm::dmat4& world : worlds) reach = std::max(reach, glm::length(glm::dvec3(world[3])));
  for (const Part& part : model.parts) {
    for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex)
      reach = std::max(reach, glm::length(glm::dmat3(worlds[part.node]) * vector_at(part.positions, vertex)));
  }
  return reach > 1e-3 && reach < 1e6 ? reach : 1;
}

class FbxReader {
 public:
  explicit FbxReader(std::string_view bytes)
      : scene_(bytes), nodes_(read_fbx_nodes(scene_)), takes_(read_fbx_takes(scene_)) {}

  Model read(bool with_keys) && {
    add_nodes();
    check_triangle_count();
    for (const FbxNode& node : nodes_) {
      add_node_attributes(scene_, *node.object, node.number, model_);
      const std::vector<const FbxObject*> geometries = node.object->children_of("Geometry", "Mesh");
      if (!geometries.empty()) add_mesh(node, *geometries.front());
    }
    add_clips(with_keys);
    note_objects_left_out();
    // Blender writes metres as centimetres, and scales each top node by 100.
    model_.notes.unit_scale = 1 / metres_a_unit_;
    model_.notes.has_srgb_colours = scene_.is_from("blender");
    return std::move(model_);
  }

 private:
  std::vector<bool> find_compensated(const FbxRig& rest) const {
    std::vector<bool> needs(nodes_.size());
    const auto look_through = [&](const FbxRig& rig) {
      for (int node = 0; node < count_of(nodes_); ++node) needs[node] = needs[node] || rig.needs_compensator(node);
    };
    look_through(rest);
    // Even for a mesh alone, so that the file's clips find the same nodes on it.
    for (const FbxTake& take : takes_) look_through(FbxRig(nodes_, take, metres_a_unit_));
    return needs;
  }

  void add_nodes() {
    add_node(model_, {"RootNode"}, scene_.axes());
    const FbxTake no_take;
    const FbxRig rest(nodes_, no_take, metres_a_unit_);
    const std::vector<bool> is_compensated = find_compensated(rest);
    std::map<int, int> levels_in_group;
    for (int index = 0; index < count_of(nodes_); ++index) {
      FbxNode& node = nodes_[index];
      const FbxObject& object = *node.object;
      ModelNode own{.name = object.name,
                    .parent = node.parent < 0 ? 0 : nodes_[node.parent].number,
                    .visibility = visibility_of(scene_, object),
                    .extras_json = object.extras_json(),
                    .is_bone = object.subclass.starts_with("Limb")};
      if (node.parent >= 0 && is_lod_group(*nodes_[node.parent].object) && !is_never_drawn(object.name))
        own.group_level = levels_in_group[node.parent]++;
      if (is_compensated[index]) node.compensator = count_of(model_.nodes);
      const FbxRig::Poses poses = rest.poses_at(index, 0);
      if (is_compensated[index]) {
        model_.nodes.push_back({object.name + "_compensation", own.parent, poses.outer.transform()});
        own.parent = node.compensator;
        if (!rest.needs_compensator(index)) compensated_in_clips_.push_back(object.name);
      }
      own.local = poses.inner.transform();
      numbers_[&object] = node.number = count_of(model_.nodes);
      model_.nodes.push_back(std::move(own));
    }
  }

  static bool is_lod_group(const FbxObject& object) {
    return object.subclass == "LodGroup" || !object.children_of("NodeAttribute", "LodGroup").empty();
  }

  void check_triangle_count() const {
    double triangles = 0;
    for (const FbxNode& node : nodes_) {
      for (const FbxObject* geometry : node.object->children_of("Geometry", "Mesh"))
        triangles += fbx_triangle_count(*geometry);
      check_triangle_limit(triangles);
    }
  }

  void add_mesh(const FbxNode& node, const FbxObject& geometry) {
    geometry.is_kept = true;
    const auto [mesh, is_new] = meshes_.try_emplace(&geometry, count_of(model_.meshes));
    if (is_new) model_.meshes.push_back({geometry.name, geometry.extras_json()});
    Part points = read_control_points(geometry, metres_a_unit_);
    points.node = node.number;
    points.mesh = mesh->second;
    morphs_[node.number] = read_morph_channels(scene_, geometry);
    add_morphs(morphs_[node.number], metres_a_unit_, points);
    add_skin(scene_, geometry, numbers_, model_, points);

    FbxPolygons polygons = read_polygons(geometry, points);
    if (polygons.parts.empty() && points.vertex_count() > 0) polygons.losses.push_back(loss_of_lines());
    for (Loss& loss : polygons.losses)
      model_.nodes[node.number].losses.emplace_back(std::move(loss)).name = node.object->name;
    const std::vector<const FbxObject*> materials = node.object->children_of("Material");
    const glm::dmat4 geometric = geometric_transform(*node.object, metres_a_unit_);
    for (auto& [slot, part] : polygons.parts) {
      part.material =
          materials_.number_of(slot < count_of(materials) ? materials[slot] : nullptr, polygons.uv_set_names);
      if (geometric != glm::dmat4(1)) transform_part(part, geometric);
      model_.parts.push_back(std::move(part));
    }
  }

  void add_clips(bool with_keys) {
    const double size_m = with_keys ? reach_m(model_) : 0;
    for (const FbxTake& take : takes_) {
      if (!with_keys && take.does_anything()) model_.animations.push_back({take.name});
      if (!with_keys) continue;
      if (take.tracks.empty()) {
        for (const Loss& loss : take.losses) model_.losses.emplace_back(loss).name = "all of " + take.name;
        continue;
      }
      Animation& clip = model_.animations.emplace_back(convert_take(take, nodes_, morphs_, metres_a_unit_, size_m));
      for (const std::string& name : model_.parts.empty() ? compensated_in_clips_ : Names{}) {
        clip.losses.push_back({"the compensation of uneven scale, on a mesh from another file", name,
                               "Export the clip in one file with its mesh, or scale its bones evenly."});
      }
    }
  }

  /// The node that an object serves, such as the one whose mesh a deformer bends. -1 if there is none.
  int node_served_by(const FbxObject* object) const {
    constexpr int most_steps = 4;
    for (int step = 0; step < most_steps && !object->parents.empty(); ++step) {
      object = object->parents.front().object;
      if (numbers_.contains(object)) return numbers_.at(object);
    }
    return -1;
  }

  void note_objects_left_out() {
    for (const FbxObject& object : scene_.objects()) {
      const int node = node_served_by(&object);
      // MotionBuilder saves its own views as cameras that are in no scene.
      if (object.is_kept || is_no_content(object) || (object.kind() == "NodeAttribute" && node < 0)) continue;
      const std::string what = std::string(trimmed("FBX " + object.kind() + " " + object.subclass));
      const Loss loss{"the " + what, node < 0 ? object.name : model_.nodes[node].name, bake_or_remove};
      (node < 0 ? model_.losses : model_.nodes[node].losses).push_back(loss);
      if (object.kind() != "Constraint") continue;
      for (Animation& animation : model_.animations) animation.losses.push_back(loss);
    }
  }

  FbxScene scene_;
  double metres_a_unit_ = scene_.metres_a_unit();
  std::vector<FbxNode> nodes_;
  std::vector<FbxTake> takes_;
  Model model_;
  FbxMaterials materials_{scene_, model_};
  std::map<const FbxObject*, int> numbers_;
  std::map<const FbxObject*, int> meshes_;
  FbxMorphs morphs_;
  Names compensated_in_clips_;
};

}  // namespace

Model read_fbx(std::string_view bytes, bool with_keys) { return FbxReader(bytes).read(with_keys); }

}  // namespace bakewell
