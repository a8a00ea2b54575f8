#include "kinds/package/games/resolving.h"

#include <algorithm>
#include <cassert>
#include <unordered_map>

#include "core/groups.h"
#include "formats/links/godot_links.h"
#include "formats/model_files.h"
#include "kinds/package/games/lost_ids.h"
#include "os/files.h"
#include "os/listing.h"

namespace bakewell {
namespace {

class LinkResolver {
 public:
  LinkResolver(const Project& project, const Game& game)
      : project_(project), game_(game), resolved_(game.files.size()) {
    for (int file = 0; file < count_of(game.files); ++file) {
      const GameFileReading& reading = game.readings[file];
      if (!reading.id().empty()) (is_there(file) ? by_id_ : left_by_id_)[reading.id()].push_back(file);
      if (!is_there(file)) continue;
      if (!reading.own.class_id.empty()) by_id_[reading.own.class_id].push_back(file);
      by_path_.emplace(game.files[file].path, file);
      by_name_.emplace(file_name_of(game.files[file].path), file);
      if (game.files[file].path.ends_with(".material"))
        materials_by_folder_[folder_of(game.files[file].path)].push_back(file);
      for (const std::string& made : reading.made_files) by_path_.emplace(path_of(made), file);
      may_hide_ids_ |= reading.id().empty() && reading.is_unread();
    }
    may_hide_ids_ |= !game.absent_packages.empty() || !game.unseen_folders.empty();
  }

  std::vector<ResolvedFile> resolve() && {
    for (int file = 0; file < count_of(game_.files); ++file) {
      if (!is_there(file)) continue;
      resolve_all(file, game_.readings[file].own, game_.files[file].path);
      resolve_all(file, game_.readings[file].of_sidecar, game_.files[file].sidecar);
      // An atlas, a bundle or an addressable group takes all that a folder holds.
      if (game_.files[file].is_folder) add_files_starting(game_.files[file].path + "/", resolved_[file].may_load);
      if (game_.engine == GameEngine::godot && is_model_file(game_.files[file].path)) add_extracted_files(file);
      note_repeated_id(file);
      sort_unique(resolved_[file].loads);
      sort_unique(resolved_[file].may_load);
    }
    return std::move(resolved_);
  }

 private:
  using Need = FileLink::Need;
  using FilesById = std::unordered_map<std::string_view, std::vector<int>>;

  /// Git keeps no empty folder, and Unity makes one again from its .meta file.
  bool is_there(int file) const { return game_.files[file].is_there || game_.readings[file].stands_for_folder; }

  /// From the Bakewell project's folder.
  std::string path_of(std::string_view engine_path) const {
    if (engine_path.starts_with(godot_root)) engine_path.remove_prefix(godot_root.size());
    engine_path.remove_prefix(std::min(engine_path.size(), engine_path.find_first_not_of('/')));
    return normal_path(join_path(game_.folder, "./" + std::string(engine_path)));
  }

  void add_files_starting(const std::string& start, std::vector<int>& files) const {
    const std::vector<GameFile>& all = game_.files;
    auto file = std::partition_point(all.begin(), all.end(), [&](const GameFile& other) { return other.path < start; });
    for (; file != all.end() && file->path.starts_with(start); ++file)
      files.push_back(static_cast<int>(file - all.begin()));
  }

  void note_repeated_id(int file) {
    const auto found = by_id_.find(game_.readings[file].id());
    if (found == by_id_.end() || found->second.size() < 2) return;
    RepeatedId repeated{game_.readings[file].id()};
    for (const int other : found->second) {
      if (other != file && repeated.other_paths.size() < RepeatedId::most_paths)
        repeated.other_paths.push_back(game_.files[other].path);
    }
    resolved_[file].repeated_id = std::move(repeated);
  }

  void note_texture_user(int texture, TextureUser user) {
    std::vector<TextureUser>& users = resolved_[texture].texture_users;
    const auto has_its_role = [&](const TextureUser& other) { return other.slot.role == user.slot.role; };
    if (std::none_of(users.begin(), users.end(), has_its_role)) users.push_back(std::move(user));
  }

  /// Godot saves a model's images or materials beside it as it imports it, and no file records which they are.
  void add_extracted_files(int model) {
    const std::string& path = game_.files[model].path;
    std::vector<int> beside;
    add_files_starting(without_extension(path) + "_", beside);
    std::erase_if(beside, [&](int file) { return !game_.readings[file].texture; });
    append(resolved_[model].might_name, beside);
    append(resolved_[model].might_name, materials_by_folder_[folder_of(path)]);
  }

  void resolve_all(int file, const FileLinks& links, const std::string& path) {
    ResolvedFile& own = resolved_[file];
    for (const FileLink& link : links.links) {
      if (const auto target = target_of(link)) {
        (link.is_eager ? own.loads : own.may_load).push_back(*target);
        if (game_.readings[*target].texture) note_texture_user(*target, {link.slot, path});
        if (link.needs_mesh && game_.readings[*target].holds_only_clips)
          own.broken.push_back(
              {BrokenReference::Kind::no_mesh, "It", link.id, link.id, game_.files[*target].path, "", {path}});
      } else if (link.need != Need::mention) {
        if (auto broken = fault_of(link, own)) {
          broken->where = {path};
          own.broken.push_back(std::move(*broken));
        }
      }
    }
    for (const std::string& name : links.bare_names) {
      for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry)
        own.might_name.push_back(entry->second);
    }
    for (const std::string& start : links.path_starts) {
      const std::string folder_or_more = path_of(start);
      add_files_starting(folder_or_more == "." ? "" : folder_or_more, own.might_name);
    }
  }

  /// Both engines try the id first.
  std::optional<int> target_of(const FileLink& link) const {
    const auto by_path = link.path.empty() ? by_path_.end() : by_path_.find(path_of(link.path));
    const auto by_id = by_id_.find(link.id);
    if (by_path != by_path_.end() && (by_id == by_id_.end() || contains(by_id->second, by_path->second)))
      return by_path->second;
    return by_id == by_id_.end() ? std::nullopt : std::optional(by_id->second.front());
  }

  /// Nothing if it may lead to what Bakewell cannot see.
  std::optional<BrokenReference> fault_of(const FileLink& link, ResolvedFile& own) {
    std::optional<BrokenReference> broken = link.path.empty() ? fault_of_id(link) : fault_of_path(link);
    if (link.need == Need::named && link.path.empty()) return broken && !broken->file.empty() ? broken : std::nullopt;
    if (!broken && link.path.empty()) own.unseen_ids.push_back(link.id);
    if (!broken || link.need == Need::required || was_just_deleted(*broken)) return broken;
    broken->is_optional = true;
    return link.need == Need::wanted ? broken : std::nullopt;
  }

  /// In Unity, what is only wanted is baked data or a scene that is switched off, which may go.
  bool was_just_deleted(const BrokenReference& broken) {
    if (game_.engine != GameEngine::godot || broken.file.empty()) return false;
    if (!lost_files_) lost_files_ = files_lost_since_commit(project_);
    return std::binary_search(lost_files_->begin(), lost_files_->end(), broken.file);
  }

  std::optional<BrokenReference> fault_of_path(const FileLink& link) const {
    using Kind = BrokenReference::Kind;
    const std::string path = path_of(link.path);
    const auto hides_it = [&](const std::string& folder) { return is_within(path, folder); };
    const bool is_in_cache = ("/" + path).find("/.") != std::string::npos && !path.starts_with("..");
    const bool is_of_package = game_.engine == GameEngine::unity && link.path.starts_with("Packages/");
    const bool is_of_other_scheme = link.path.find("://") != std::string::npos && !link.path.starts_with(godot_root);
    if (is_in_cache || is_of_package || is_of_other_scheme || hides_it(project_.output) ||
        std::any_of(game_.unseen_folders.begin(), game_.unseen_folders.end(), hides_it))
      return std::nullopt;
    // The editor passes over some folders, from which a file can still be loaded.
    const auto real = real_spelling(project_.root, path);
    if (real == path || is_folder(join_path(project_.root, path))) return std::nullopt;
    return BrokenReference{real ? Kind::other_case : Kind::missing, "It", link.path, link.path, real.value_or(path)};
  }

  std::optional<BrokenReference> fault_of_id(const FileLink& link) {
    using Kind = BrokenReference::Kind;
    BrokenReference broken{.kind = Kind::lost_id, .referrer = "It", .name = link.id, .end = link.id, .noun = link.noun};
    if (const auto left = left_by_id_.find(link.id); left != left_by_id_.end()) {
      broken.file = game_.files[left->second.front()].path;
      return broken;
    }
    if (!lost_) lost_ = ids_lost_since_commit(project_, game_);
    if (const auto former = lost_->former_paths.find(link.id); former != lost_->former_paths.end()) {
      broken.kind = by_path_.contains(former->second) ? Kind::changed_id : Kind::lost_id;
      broken.file = former->second;
      if (lost_->have_packages_changed && may_hide_ids_) broken.kind = Kind::doubtful_id;
      return broken;
    }
    broken.kind = may_hide_ids_ ? Kind::doubtful_id : Kind::unknown_id;
    return !may_hide_ids_ || is_seldom_in_packages(link.noun) ? std::optional(broken) : std::nullopt;
  }

  static bool is_seldom_in_packages(const std::string& noun) {
    static const Names nouns{"a clip", "a controller", "a mesh", "a prefab", "a scene", "a sound", "an avatar"};
    return contains(nouns, noun);
  }

  const Project& project_;
  const Game& game_;
  std::vector<ResolvedFile> resolved_;
  FilesById by_id_;
  FilesById left_by_id_;  ///< Of sidecars whose files are gone.
  std::unordered_map<std::string, int> by_path_;
  std::unordered_multimap<std::string, int> by_name_;
  std::unordered_map<std::string, std::vector<int>> materials_by_folder_;
  bool may_hide_ids_ = false;
  std::optional<LostIds> lost_;
  std::optional<Names> lost_files_;
};

}  // namespace

std::vector<ResolvedFile> resolve_links(const Project& project, const Game& game) {
  assert(game.engine != GameEngine::unreal);
  return LinkResolver(project, game).resolve();
}

}  // namespace bakewell
