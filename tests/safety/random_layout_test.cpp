#include <fmt/format.h>
#include <filesystem>
#include <map>
#include "formats/glb_writer.h"
#include "os/files.h"
#include "os/real_files.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A project whose sources, output folder, links and other files lie wherever the dice put them.
class Jumble : public Scratch {
 public:
  explicit Jumble(unsigned seed) : dice_(seed) {
    land(level_ground);
    output_ = pick({"out", "Assets", "art"});
    write("pipeline.yaml", "version: 1\ncontent: [.]\noutput: " + output_ + "\n");
    for (const char* folder : {"art", "Assets/meshes"}) make_folders(path(folder));
    for (int link = dice_.below(3); link > 0; --link)
      add_link(pick({output_ + "/meshes", output_ + "/routes", "shortcut"}), pick({"art", "Assets/meshes", "terrain"}));
    for (int model = 0; model < 3; ++model) {
      const std::string source =
          pick({"art", output_ + "/meshes", "Assets/meshes", "shortcut"}) + "/" + pick(names_) + ".glb";
      add_file(source, write_glb(make_boulder(4 + dice_.below(4))));
      sources_.push_back(source);
      add_stray_file();
    }
    add_file("terrain/land_x1_y1.png", "");
    add_file("nav.bin", "a navigation mesh");
  }

  /// Gives the assets other names and sources.
  void redeclare() {
    std::string yaml = fmt::format("routes:\n  {}: {{points: [[9, 9], [50, 50]], off_road: true}}\n", pick(names_));
    yaml += "bakes:\n  nav: {region: [0, 0, 9, 9], files: [nav.bin]}\nmeshes:\n";
    for (const std::string& name : names_) {
      if (dice_.below(3) > 0) yaml += fmt::format("  {}: {{source: {}, lods: 2}}\n", name, pick(sources_));
    }
    manifest(yaml);
    declared_ = yaml;
  }

  void add_stray_file() {
    const std::string place =
        pick({output_ + "/meshes/" + pick(names_) + pick({".json", ".glb", ".glb/notes"}),
              output_ + "/routes/" + pick(names_) + ".json", output_ + "/receipts/mesh/" + pick(names_) + ".json",
              output_ + pick({"/.partial/notes", "/index.json", "/notes"}), "art/old_x0_y0.png", "nav.bin.stamp"});
    dice_.below(4) == 0 ? add_link(place, pick({"nowhere", "nav.bin"}))
                        : add_file(place, fmt::format("mine {}", ++strays_));
  }

  Names any_command() {
    // Naming a stray file as a report's would be asking to replace it.
    const std::string source = pick({"nav.bin", "terrain/land_x1_y1.png", "manifests/test.yaml"});
    const std::vector<Names> commands{{"build"},
                                      {"build"},
                                      {"build", "--only-if-clean"},
                                      {"build", "mesh"},
                                      {"stamp", "bake/nav"},
                                      {"baseline"},
                                      {"init"},
                                      {"prune", "--apply"},
                                      {"cache", "--trim", "0"},
                                      {"report", "--output", source},
                                      {"check", "--trace", source},
                                      {"preview", "--around", "9", "9", "--output", source}};
    return commands[dice_.below(count_of(commands))];
  }

  /// The user's files and links that are no longer as they were.
  Names harmed() const {
    Names paths;
    for (const auto& [file, bytes] : files_) {
      if (read(file) != bytes) paths.push_back(file);
    }
    for (const std::string& file : links_) {
      if (entry_at(path(file)) != EntryKind::link) paths.push_back(file);
    }
    if (read("manifests/test.yaml") != declared_) paths.emplace_back("the manifest");
    return paths;
  }

 private:
  std::string pick(const Names& options) { return options[dice_.below(count_of(options))]; }

  bool make_room_for(const std::string& file) const {
    std::error_code error;
    std::filesystem::create_directories(folder_of(path(file)), error);
    return !error && !is_taken(path(file));
  }

  /// A file that is there already stays as it is, and is watched if it is one of the landscape's.
  void add_file(const std::string& file, const std::string& bytes) {
    if (make_room_for(file)) {
      write(file, bytes);
    } else if (!file.starts_with("terrain/land_")) {
      return;
    }
    files_[file] = read(file);
  }

  void add_link(const std::string& file, const std::string& target) {
    if (!is_on_linux() || !make_room_for(file)) return;
    link(file, path(target));
    links_.push_back(file);
  }

  const Names names_{"rock", "tree", "cart"};
  Dice dice_;
  std::string output_;
  Names sources_;
  std::string declared_;
  std::map<std::string, std::string> files_;
  Names links_;
  int strays_ = 0;
};

}  // namespace

TEST_CASE("However a project is laid out, no command harms a file of the user's") {
  int clashes = 0;
  int publications = 0;
  for (unsigned seed = 0; seed < 25; ++seed) {
    Jumble project(seed);
    for (int turn = 0; turn < 10; ++turn) {
      if (turn % 3 == 0) project.redeclare();
      if (turn % 4 == 3) project.add_stray_file();
      const Names command = project.any_command();
      const Run run = project.run(command);
      INFO("seed " << seed << ", turn " << turn << ": " << joined(command, " ") << "\n" << run.output << run.errors);
      REQUIRE(run.status != 3);
      if (command.front() == "prune") {
        REQUIRE(!contains(project.harmed(), "terrain/land_x1_y1.png"));
        REQUIRE(project.run({"prune", "--restore"}).status == 0);
      }
      REQUIRE_NONE(project.harmed());
      clashes += int{!run.of_rule("output-clash").empty()};
      publications += int{mentions(run.output, "Updated ")};
    }
  }
  CHECK(clashes > 20);
  CHECK(publications > 20);
}

}  // namespace bakewell
