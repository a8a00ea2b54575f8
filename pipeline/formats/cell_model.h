#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/glb_writer.h"
#include "geometry/cells/proxy.h"
#include "geometry/meshes/bare_mesh.h"

// The glTF files of a cell. docs/cells.md lists their nodes.

namespace bakewell {

/// Upright, with the front of the mesh, which is glTF's +Z, on a heading from east towards south.
Transform upright_transform(Vec3 at, double heading_deg);

struct NamedTransform {
  std::string name;
  Transform transform;
};

/// All that is drawn of a cell, under one node.
class CellScene {
 public:
  CellScene(const std::string& name, Vec3 pivot);

  /// A node of that name, with a child for each level that the model's parts have. Nothing if it has none.
  void add_levels(const std::string& name, Model levels);
  /// The same for each prop, and they share their meshes. A prop of one level has no children.
  /// `key` stands for the levels, here and in other cells.
  void add_props(const std::string& mesh, const std::string& key, Model levels,
                 const std::vector<NamedTransform>& props);

  std::string glb() const { return write_glb(model_, instances_); }

 private:
  /// Where the meshes of one key are.
  struct PropMeshes {
    int levels = 0;
    int first_node = 0;
    std::set<int> drawn_levels;
  };

  int add_node(ModelNode node);
  /// Gives the node of level 0, which those of the other levels follow.
  int add_prop_nodes(const std::string& mesh, int levels, const NamedTransform& prop);
  PropMeshes add_first_prop(const std::string& mesh, const std::string& key, Model levels, const NamedTransform& prop);

  std::map<std::string, PropMeshes> prop_meshes_;
  Model model_;
  std::vector<MeshInstance> instances_;
};

/// Each node is named so that Godot makes a static body of it, and draws nothing.
class CollisionScene {
 public:
  CollisionScene(const std::string& name, Vec3 pivot);

  void add(BareMesh mesh, const std::vector<NamedTransform>& nodes);

  std::string glb() const { return write_glb(model_, instances_); }

 private:
  Model model_;
  std::vector<MeshInstance> instances_;
};

std::string proxy_glb(const std::string& name, Vec3 pivot, BakedProxy proxy);

}  // namespace bakewell
