#include "kinds/package/games/reading.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "assets/build.h"
#include "core/chunking.h"
#include "formats/links/godot_links.h"
#include "formats/links/unity_links.h"
#include "formats/links/unreal_links.h"
#include "formats/model_files.h"
#include "kinds/mesh/clip_files.h"
#include "os/files.h"

namespace bakewell {
namespace {

/// Some files that are read as one unit, as a unit for each would cost more than to read it.
struct GameFileGroup {
  GameEngine engine = GameEngine::unity;
  std::string folder;
  std::vector<GameFile> files;
};

class GameFileReader {
 public:
  GameFileReader(const std::string& root, const GameFileGroup& group, const GameFile& file)
      : root_(root), group_(group), file_(file) {}

  GameFileReading read() && {
    if (group_.engine == GameEngine::unity) read_unity();
    if (group_.engine == GameEngine::godot) read_godot();
    if (group_.engine == GameEngine::unreal) read_unreal();
    return std::move(reading_);
  }

 private:
  void with_bytes(const std::string& path, const std::function<void(const std::string&)>& use) {
    try {
      const auto bytes = read_file(join_path(root_, path));
      if (!bytes) throw FormatError("it is a link that leads nowhere");
      if (!is_lfs_pointer(*bytes)) return use(*bytes);
      reading_.fault = {SourceFault::Kind::lfs_pointer, path};
    } catch (const UnknownFormat& format) {
      reading_.unknown_format = format.what();
    } catch (const FormatError& error) {
      reading_.fault = {SourceFault::Kind::unreadable, path, error.what()};
      // It may be a fault of the drive, which passes.
      distrust_looks();
    }
  }

  void read_unity() {
    if (file_.is_there && !file_.is_folder && may_hold_unity_links(file_.path))
      with_bytes(file_.path, [&](const std::string& bytes) {
        reading_.own = is_unity_style_file(file_.path) ? read_unity_style_file(bytes) : read_unity_asset(bytes);
      });
    reading_.holds_only_clips = file_.is_there && is_model_file(file_.path) && is_clip_file(root_, file_.path);
    if (file_.sidecar.empty()) return;
    with_bytes(file_.sidecar, [&](const std::string& bytes) {
      UnityMeta meta = read_unity_meta(bytes);
      reading_.of_sidecar = std::move(meta.links);
      reading_.stands_for_folder = meta.is_folder;
      reading_.is_shipped = meta.is_shipped;
      reading_.finds_materials_by_name = meta.materials.are_found_by_name;
      reading_.texture = meta.texture;
    });
  }

  void read_godot() {
    const auto read = [&](const std::string& path, const std::string& bytes) {
      return read_godot_file(group_.folder.empty() ? path : path.substr(group_.folder.size() + 1), bytes);
    };
    if (file_.is_there && may_hold_godot_links(file_.path))
      with_bytes(file_.path, [&](const std::string& bytes) { reading_.own = read(file_.path, bytes); });
    if (file_.sidecar.empty()) return;
    with_bytes(file_.sidecar, [&](const std::string& bytes) {
      reading_.of_sidecar = read(file_.sidecar, bytes);
      reading_.made_files = files_made_by_godot_import(bytes);
      reading_.texture = godot_texture_import(bytes);
    });
  }

  void read_unreal() {
    with_bytes(file_.path, [&](const std::string& bytes) {
      reading_.own = extension_of(file_.path) == ".ini" ? read_unreal_settings(bytes) : read_unreal_source(bytes);
    });
  }

  const std::string& root_;
  const GameFileGroup& group_;
  const GameFile& file_;
  GameFileReading reading_;
};

/// Nearly every edit moves some link, and only a change in what is linked is to load the project again.
void forget_places(std::vector<FileLink>& links) {
  for (FileLink& link : links) link.line = 0;
  std::sort(links.begin(), links.end(),
            [](const FileLink& a, const FileLink& b) { return std::tie(a.path, a.id) < std::tie(b.path, b.id); });
}

std::vector<GameFileReading> read_group_at(const std::string& root, const GameFileGroup& group) {
  std::vector<GameFileReading> readings;
  readings.reserve(group.files.size());
  for (const GameFile& file : group.files) {
    GameFileReading& reading = readings.emplace_back(GameFileReader(root, group, file).read());
    forget_places(reading.own.links);
    forget_places(reading.of_sidecar.links);
  }
  return readings;
}

std::vector<GameFileReading> read_group(Build& build, const GameFileGroup& group) {
  return read_group_at(build.settings.root, group);
}

const KeptUnit game_file_group_unit("game files", read_group, KeptUnitRank::first);

}  // namespace

void find_lines(const std::string& root, const GameFileInPlace& place, std::vector<BrokenReference>& broken) {
  if (broken.empty()) return;
  const GameFileGroup group{place.engine, place.game_folder};
  const GameFileReading reading = GameFileReader(root, group, place.file).read();
  // By the file, and then by the path or else the id.
  std::map<std::pair<std::string, std::string>, int> lines;
  const auto add = [&](const std::string& file, const FileLinks& links) {
    for (const FileLink& link : links.links)
      lines.try_emplace({file, link.path.empty() ? link.id : link.path}, link.line);
  };
  add(place.file.path, reading.own);
  add(place.file.sidecar, reading.of_sidecar);
  for (BrokenReference& reference : broken) reference.where.line = lines[{reference.where.file, reference.name}];
}

void read_game_files(const Project& project, Game& game) {
  std::vector<GameFileGroup> groups;
  for (size_t i = 0; i < game.files.size(); ++i) {
    if (i == 0 || ends_group(game.files[i - 1].path)) groups.push_back({game.engine, game.folder});
    groups.back().files.push_back(game.files[i]);
  }
  Build* const build = project.contents.get<LoadingRun>().build;
  std::vector<std::vector<GameFileReading>> readings(groups.size());
  in_parallel(groups.size(), [&](size_t i) {
    readings[i] =
        build != nullptr ? build->get(game_file_group_unit, groups[i]) : read_group_at(project.root, groups[i]);
  });
  game.readings.reserve(game.files.size());
  for (auto& group : readings) std::move(group.begin(), group.end(), std::back_inserter(game.readings));
  for (const GameFileReading& reading : game.readings) game.is_in_gamma_space |= reading.own.is_in_gamma_space;
}

}  // namespace bakewell
