#include "driver/baseline_moves.h"

#include <algorithm>

#include "assets/asset_kind.h"
#include "core/groups.h"
#include "core/paths.h"
#include "os/files.h"
#include "sources/content_files.h"

namespace bakewell {
namespace {

constexpr size_t source_hash_digits = 16;

/// How many letters two paths end in alike.
size_t common_ending(const std::string& a, const std::string& b) {
  return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

/// Whether an asset is a game's own file, and that is the file or its sidecar.
bool is_named_after(const AssetId& id, const std::string& path) {
  return !extension_of(id.name()).empty() && (path == id.name() || without_extension(path) == id.name());
}

std::string short_hash_of(Build& build, const std::string& path) {
  return build.engine.file_hashes().of(path).hex().substr(0, source_hash_digits);
}

/// Things that a lost one may have become, by a trait that it would keep. Each is handed out once.
class Successors {
 public:
  void add(const std::string& trait, const std::string& name) { left_[trait].insert(name); }

  /// The one whose name is most like the old. Empty if there is none.
  template <class Fits>
  std::string take(const std::string& trait, const std::string& old_name, const Fits& fits) {
    std::set<std::string>& names = left_[trait];
    std::string best;
    for (const std::string& name : names) {
      if ((best.empty() || common_ending(name, old_name) > common_ending(best, old_name)) && fits(name)) best = name;
    }
    names.erase(best);
    return best;
  }

 private:
  std::map<std::string, std::set<std::string>> left_;
};

class MoveFinder {
 public:
  MoveFinder(Build& build, const Declarations& declarations, const std::vector<BaselineClaim>& claims)
      : build_(build), declarations_(declarations) {
    for (const BaselineClaim& claim : claims) {
      spoken_for_.insert(claim.entry.asset);
      spoken_for_.insert(claim.entry.source.path);
    }
  }

  void follow(BaselineClaim& claim) {
    BaselineEntry& entry = claim.entry;
    const auto [known, is_new] = moves_.try_emplace(entry.asset);
    if (is_new && !entry.is_vague) known->second = find_move(entry);
    const Move& move = known->second;
    claim.new_source = move.source;
    claim.new_asset = move.asset;
    claim.is_move_in_doubt = move.is_in_doubt;
    for (std::string& name : entry.names) {
      if (name == entry.source.path && !move.source.empty()) name = move.source;
      if (!move.asset.empty() && name == AssetId::from_text(entry.asset).name())
        name = AssetId::from_text(move.asset).name();
      if (format_of_file(name) != nullptr && !is_there(name)) name = "*/" + file_name_of(name);
    }
  }

 private:
  struct Move {
    std::string source;
    std::string asset;
    bool is_in_doubt = false;
  };

  bool is_there(const std::string& path) const { return is_file(join_path(build_.settings.root, path)); }
  static std::string of_kind(const AssetId& id, const std::string& text) {
    return std::string(id.kind_word()) + ":" + text;
  }

  Move find_move(const BaselineEntry& entry) {
    const AssetId id = AssetId::from_text(entry.asset);
    const IdTraits* traits = traits_of(id);
    if (declarations_.index_of(id) || (traits != nullptr && traits->needs_world)) return {};
    const auto any = [](const std::string&) { return true; };
    // An entry of an earlier release has only the id to go by, which may be a path.
    BaselineEntry::Source source = entry.source;
    if (source.path.empty() && format_of_file(id.name()) != nullptr) source.path = id.name();
    list_assets();
    if (source.path.empty())
      return {"", assets_by_name_.take(of_kind(id, file_name_of(entry.asset)), entry.asset, any), true};

    Move move = is_there(source.path) ? Move{source.path} : find_file(source);
    if (!move.source.empty()) move.asset = assets_by_source_.take(of_kind(id, move.source), entry.asset, any);
    return move;
  }

  Move find_file(const BaselineEntry::Source& source) {
    const auto [known, is_new] = moved_files_.try_emplace(source.path);
    if (!is_new) return known->second;
    list_files_once();
    const auto is_free = [&](const std::string& path) { return !spoken_for_.contains(path); };
    // Only files of that size are hashed, and each once.
    for (const std::string& path : std::exchange(unhashed_files_[source.bytes], {}))
      files_by_hash_.add(short_hash_of(build_, path), path);
    Move move{files_by_hash_.take(source.hash, source.path, is_free)};
    if (move.source.empty()) move = {files_by_name_.take(file_name_of(source.path), source.path, is_free), "", true};
    spoken_for_.insert(move.source);
    return known->second = move;
  }

  void list_assets() {
    if (std::exchange(has_assets_, true)) return;
    for (const Declaration& declaration : declarations_.all()) {
      const AssetId& id = declaration.inputs.subject.asset;
      if (declaration.inputs.sources.empty() || spoken_for_.contains(id.text())) continue;
      assets_by_name_.add(of_kind(id, file_name_of(id.text())), id.text());
      assets_by_source_.add(of_kind(id, declaration.inputs.sources.front()), id.text());
    }
  }

  void list_files_once() {
    if (std::exchange(has_files_, true)) return;
    Names paths = list_content(build_.project(), {"."}, ClaimedFolders::searched).files;
    std::erase_if(paths, [](const std::string& path) { return format_of_file(path) == nullptr; });
    for (const Declaration& declaration : declarations_.all()) {
      const Inputs& inputs = declaration.inputs;
      if (!inputs.sources.empty() && is_named_after(inputs.subject.asset, inputs.sources.front()))
        paths.push_back(inputs.sources.front());
    }
    sort_unique(paths);
    for (const std::string& path : paths) {
      files_by_name_.add(file_name_of(path), path);
      unhashed_files_[stamp_of(join_path(build_.settings.root, path)).value_or(FileStamp{}).size].push_back(path);
    }
  }

  Build& build_;
  const Declarations& declarations_;
  std::set<std::string> spoken_for_;   ///< The assets and files that have entries of their own.
  std::map<std::string, Move> moves_;  ///< By the old id.
  std::map<std::string, Move> moved_files_;
  bool has_assets_ = false;
  Successors assets_by_name_;
  Successors assets_by_source_;
  bool has_files_ = false;
  Successors files_by_name_;
  Successors files_by_hash_;
  std::map<int64_t, Names> unhashed_files_;  ///< By size.
};

}  // namespace

void follow_moves(Build& build, const Declarations& declarations, std::vector<BaselineClaim>& claims) {
  MoveFinder finder(build, declarations, claims);
  for (BaselineClaim& claim : claims) finder.follow(claim);
}

BaselineEntry::Source baseline_source(Build& build, const Finding& finding) {
  const std::string& path = finding.source;
  if (format_of_file(path) == nullptr && !is_named_after(finding.subject.asset, path)) return {};
  const auto stamp = stamp_of(join_path(build.settings.root, path));
  if (!stamp) return {};
  return {path, stamp->size, short_hash_of(build, path)};
}

}  // namespace bakewell
