#pragma once

#include <map>
#include <set>
#include <string>

#include <cmath>
#include "core/finding.h"
#include "core/json_fwd.h"
#include "core/text.h"
#include "tests/support/background.h"
#include "tools/sample/shapes.h"

namespace bakewell {

/// What the real program printed with `--format json`.
struct Run {
  int status = 0;
  std::string output;
  std::string errors;
  Findings findings;
  std::multimap<std::string, std::string> steps;  ///< Each asset with a result, such as `built`.

  /// The rules of the errors, sorted, each once.
  Names error_rules() const;
  Findings of_rule(const std::string& rule) const;
  /// The message of the first finding of that rule. Fails the test if there is none.
  std::string message(const std::string& rule) const;
  /// The assets of that kind with a step that was not fresh.
  Names touched(const std::string& prefix) const;
  /// How many steps had that result.
  int count(const std::string& result) const;
};

/// A project in a temporary folder.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& file) const { return root_ + "/" + file; }
  const std::string& root() const { return root_; }
  void write(const std::string& file, const std::string& bytes) const;
  std::string read(const std::string& file) const;
  bool has(const std::string& file) const;
  void link(const std::string& file, const std::string& target) const;
  void set_mode(const std::string& file, int mode) const;
  void manifest(const std::string& yaml) const { write("manifests/test.yaml", yaml); }

  /// Declares and writes `landscape/land`: 3 by 3 tiles, 300 m a side at 1 m spacing, from -100 to 156 m.
  void land(const HeightFunction& height_m, double spacing_m = 1) const;
  /// Without its cells, which would double the time of each build.
  void copy_sample_town() const;
  /// Copies a folder of this repository, hidden files included.
  void copy_project(const std::string& folder) const;

  /// `environment` holds words such as `TZ=UTC`, and then any program that is to start it.
  Run run(const Names& arguments, const Names& environment = {}) const;
  Run build() const { return run({"build"}); }
  /// How many units of each kind the command runs.
  std::map<std::string, int> units_run_by(Names arguments) const;
  /// Runs the command until a run has seen every file old enough to be trusted.
  void settle(const Names& arguments) const;
  /// Every file of the output folder, with its hash.
  std::map<std::string, std::string> outputs() const;
  /// The outputs of a build of the same sources from nothing, on one thread.
  std::map<std::string, std::string> clean_outputs() const;
  /// Copies all but the output folder and hidden files.
  void copy_sources_to(const Scratch& other) const;

 private:
  std::string root_;
};

/// Of those that `units_run_by` gives, the units that read, settle, mesh or carve roads and terrain.
std::map<std::string, int> units_of_world(std::map<std::string, int> units);

/// What `bakewell facts` says of one asset. Fails the test if there is none of that id.
Json asset_facts(const Scratch& project, const std::string& id);

/// A triangle of that size, as an OBJ file.
std::string triangle_obj(double size_m = 1);
/// The same as a glTF file and its buffer, which is `<name>.bin`.
void write_triangle_gltf(const Scratch& project, const std::string& name, float size_m = 1);

Layout land_layout(double spacing_m = 1);
inline double level_ground(double /*x*/, double /*y*/) { return 10; }
inline double hills(double x, double y) { return 10 + 2 * std::sin(x / 40) + 0.02 * y; }
/// A smooth hollow, to subtract from the ground.
inline double hollow_m(Vec2 at, Vec2 centre, double radius_m, double depth_m) {
  return depth_m * ease(1 - distance(at, centre) / radius_m);
}

}  // namespace bakewell
