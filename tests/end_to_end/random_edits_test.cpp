#include <fmt/format.h>
#include <map>
#include "formats/png_writer.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A project with an asset of nearly every kind, and the edits that befall one.
class EditedProject : public Scratch {
 public:
  static constexpr int kinds_of_edit = 13;

  EditedProject() {
    land(hills);
    for (int kind = 0; kind < kinds_of_edit; ++kind) edit(kind);
  }

  void edit(int kind) {
    const int road = dice_.below(4);
    switch (kind) {
      case 0:
      case 1: {
        const Vec2 from = any_place();
        const Vec2 to = any_place();
        roads_[road] = fmt::format("  r{}: {{type: {}, points: [[{:.1f}, {:.1f}], [{:.1f}, {:.1f}]]}}\n", road,
                                   kind == 0 ? "lane" : "street", from.x, from.y, to.x, to.y);
        break;
      }
      case 2:
        land([at = any_place()](double x, double y) { return hills(x, y) - hollow_m({x, y}, at, 60, 5); });
        break;
      case 3:
        write("rules/r.yaml", fmt::format("limits: {{kerb_height: {:.2f}}}\n", dice_.between(0.1, 0.15)));
        break;
      case 4:
        tamper_with_outputs();
        break;
      case 5:
        roads_.erase(road);
        break;
      case 6:
        remove_tree(path("out/terrain"));
        for (int blob = 0; blob < 20; ++blob) write(any_of(".bakewell/cache/**"), "damaged");
        break;
      case 7:
        // The largest is a finding.
        write("art/box.obj", "mtllib box.mtl\nusemtl m\n" + triangle_obj(std::pow(100, dice_.below(3))));
        break;
      case 8:
        write_triangle_gltf(*this, "art/cart", static_cast<float>(1 + dice_.below(9)));
        write("art/box.mtl", fmt::format("newmtl m\nKd 1 {} 0\nmap_Kd wood.png\n", dice_.below(2)));
        break;
      case 9:
        remove_file(path(texture_));
        texture_ = dice_.below(2) == 0 ? "art/wood.png" : "textures/wood.png";
        write(texture_, read(any_of("terrain/*.png")));
        break;
      case 10:
        exports_ = dice_.below(3) == 0 ? "" : dice_.below(2) == 0 ? "unreal" : "unity";
        break;
      case 11:
        write("seed.txt", std::to_string(dice_.below(3)));
        break;
      default:
        remove_file(path(dice_.below(2) == 0 ? "art/cart.bin" : texture_));
    }
    write_manifests();
  }

  std::string any_source() {
    return any_of(dice_.below(4) == 0 ? "terrain/*.png" : dice_.below(4) == 0 ? "seed.txt" : "art/*");
  }

 private:
  Vec2 any_place() { return {dice_.between(30, 270), dice_.between(30, 270)}; }

  std::string any_of(const std::string& pattern) {
    const Names files = glob_files(root(), pattern);
    return files.empty() ? "nothing" : files[dice_.below(count_of(files))];
  }

  void tamper_with_outputs() {
    write(any_of("out/*/**"), "tampered");
    remove_file(path(any_of("out/*/**")));
  }

  void write_manifests() const {
    const std::string land_yaml = read("manifests/land.yaml");
    write("manifests/land.yaml", land_yaml.substr(0, land_yaml.find("    export")) +
                                     (exports_.empty() ? "" : "    export: [" + exports_ + "]\n"));
    std::string yaml = R"yaml(routes: {walk: {points: [[40, 40], [260, 250]], off_road: true}}
placements: {cats: {points: [[150, 145], [90, 200]], mesh: box}}
meshes: {box: {source: art/box.obj}, cart: {source: art/cart.gltf}}
bakes:
  turf:
    region: [100, 100, 200, 200]
    inputs: [seed.txt]
    run: [sh, -c, 'cksum <"$1" >"$0/$(cat seed.txt)"', '{out}', '{heights}']
roads:
)yaml";
    for (const auto& entry : roads_) yaml += entry.second;
    manifest(yaml);
  }

  Dice dice_{7};
  std::map<int, std::string> roads_{{9, "  main: {type: street, points: [[30, 150], [270, 140]]}\n"}};
  std::string texture_ = "art/wood.png";
  std::string exports_;
};

Names described(const Findings& findings) {
  Names lines;
  for (const Finding& finding : findings)
    lines.push_back(finding.rule + " " + finding.subject.asset.text() + ": " + finding.message);
  return lines;
}

}  // namespace

TEST_CASE("After any edit, or a read that failed for a while, the outputs and findings are those of a clean build") {
  EditedProject project;
  const Scratch store;
  const Names build{"build", "--cache", store.root()};
  for (int edit = 0; edit < 3 * EditedProject::kinds_of_edit; ++edit) {
    project.edit(edit * 5 % EditedProject::kinds_of_edit);
    INFO("edit " << edit << "\n" << project.read("manifests/test.yaml"));
    if (edit % 2 == 1) {
      const std::string source = project.any_source();
      project.set_mode(source, 0);
      REQUIRE(project.run(build, unprivileged()).status == 1);
      project.set_mode(source, 0644);
    }
    const Run run = project.run(build);
    REQUIRE(run.status <= 1);
    const Scratch fresh;
    project.copy_sources_to(fresh);
    REQUIRE(described(run.findings) == described(fresh.run({"build", "--jobs", "1"}).findings));
    REQUIRE(project.outputs() == fresh.outputs());
  }
}

}  // namespace bakewell
