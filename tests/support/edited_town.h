#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

/// A small town with an asset of every kind, a flyover, a tunnel and pins, and the edits that befall one. Some edits
/// break it, and later ones mend it.
class EditedTown : public Scratch {
 public:
  /// Which steps an edit may run.
  enum class Reach { ground, models, anything };

  struct Edit {
    const char* name;
    Reach reach;
    void (EditedTown::*make)();
  };

  explicit EditedTown(unsigned seed);

  static const std::vector<Edit>& edits();
  const Edit& any_edit() { return edits()[dice_.below(count_of(edits()))]; }
  void make(const Edit& edit);
  std::string any_source();

 private:
  Vec2 any_place() { return {dice_.between(30, 270), dice_.between(30, 270)}; }
  std::string any_of(const std::string& pattern);
  std::string one_of(const Names& choices) { return choices[dice_.below(count_of(choices))]; }
  void write_if_changed(const std::string& file, const std::string& text) const;
  void write_manifests() const;

  void draw_road();
  void delete_road();
  void pin_road();
  void move_flyover();
  void edit_map();
  void sculpt();
  void lose_tile();
  void move_route();
  void move_props();
  void edit_bake_input();
  void choose_exports();
  void set_road_limits();
  void save_prop();
  void add_or_remove_prop();
  void save_material();
  void move_texture();
  void lose_side_file();
  void choose_lods();
  void save_outfit();
  void save_clip();
  void save_extra();
  void save_package();
  void edit_check();
  void set_severities();
  void tamper_with_outputs();
  void damage_cache();

  Dice dice_;
  std::map<std::string, std::string> roads_;  ///< The keys of each, by name.
  std::string texture_ = "art/wood.png";
  std::string terrain_exports_;
  std::string road_exports_ = "engine: {cells: true}\n";
  std::string lods_ = "2";
};

}  // namespace bakewell
