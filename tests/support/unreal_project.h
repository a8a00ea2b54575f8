#pragma once

#include <string>

#include "tests/support/scratch.h"
#include "tools/sample/packages.h"

namespace bakewell {

/// A project whose `Content` is mounted at /Game.
class UnrealProject : public Scratch {
 public:
  UnrealProject() { write("manifests/game.yaml", "unreal:\n  game: {content: Content}\n"); }

  static std::string file_of(const std::string& name, const char* extension = ".uasset") {
    return "Content" + name.substr(5) + extension;
  }
  /// Of an external actor of a map under /Game.
  static std::string actor_file(const std::string& map, const std::string& key) {
    return "Content/__ExternalActors__" + map.substr(5) + "/" + key.substr(0, 1) + "/AB/" + key + ".uasset";
  }

  void add(const std::string& name, const Names& references = {}) const {
    write(file_of(name), plain_package(name, "Material", references));
  }
  void add_mesh(const std::string& name, const SkeletalMeshDraft& mesh) const {
    write(file_of(name), skeletal_mesh_package(name, mesh));
  }

  /// With the Landscape `L`, and its proxies `P0` and `P1`.
  void add_world(const std::string& map) const {
    write(file_of(map, ".umap"), plain_package(map, "World"));
    write(actor_file(map, "L"), landscape_package({map}));
    for (const int x : {0, 1})
      write(actor_file(map, "P" + std::to_string(x)), landscape_package({.map = map, .cell = {{x, 0}}}));
  }

  Run check() const { return run({"check"}); }
};

inline const std::string lfs_pointer_text =
    "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 9\n";

}  // namespace bakewell
