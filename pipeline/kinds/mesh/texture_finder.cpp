#include "kinds/mesh/texture_finder.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/paths.h"
#include "formats/model_files.h"
#include "os/confinement.h"
#include "os/files.h"
#include "sources/content_files.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

// One folder in common, such as `textures`, says little.
constexpr ptrdiff_t least_telling_parts = 3;

std::string lower_stem_of(const std::string& path) { return lower_case(without_extension(file_name_of(path))); }

/// A Windows path was joined to the model's folder like any other.
std::string as_stored(const std::string& path) {
  const size_t colon = path.find(':');
  return colon == std::string::npos ? path : path.substr(path.rfind('/', colon) + 1);
}

/// Empty for a path of fewer parts.
std::string telling_ending_of(const std::string& path) {
  const Names parts = split(lower_case(path), '/');
  return count_of(parts) < least_telling_parts ? "" : joined({parts.end() - least_telling_parts, parts.end()}, "/");
}

/// In any letter case.
ptrdiff_t last_parts_alike(const std::string& a, const std::string& b) {
  const Names of_a = split(lower_case(a), '/');
  const Names of_b = split(lower_case(b), '/');
  return std::mismatch(of_a.rbegin(), of_a.rend(), of_b.rbegin(), of_b.rend()).first - of_a.rbegin();
}

/// First by how many of its folders are those of the stored path, and then by how near the model it is.
auto likelihood(const std::string& path, const std::string& stored_path, const std::string& model_path) {
  const Names parts = split(path, '/');
  const Names folders = split(model_path, '/');
  const ptrdiff_t same_ending = last_parts_alike(path, stored_path);
  const auto same_start =
      std::mismatch(parts.begin(), parts.end(), folders.begin(), folders.end()).first - parts.begin();
  return std::tuple(same_ending >= least_telling_parts ? same_ending : 0, same_start, same_ending, -count_of(parts));
}

bool has_folder_of(const Build& build, const std::string& stored_path) {
  return stays_inside(stored_path) && is_folder(join_path(build.settings.root, folder_of(stored_path)));
}

/// Git's index changes all the time, and this is all of it that the search depends on.
Names list_forced_files(Build& build, const Names& ignore_files) {
  for (const std::string& path : ignore_files) stamp_of(path);
  return added_to_git_by_force(build.settings.checkout);
}

const KeptUnit forced_files_unit("files added to git by force", list_forced_files, KeptUnitRank::first);

/// Knows every file of the project by its name.
class TextureFinder {
 public:
  explicit TextureFinder(Build& build);

  FoundTexture search(const std::string& stored_path, const std::string& model_path) const;

 private:
  /// Sorted paths, by their names and by their last three parts, in lower case.
  using FileIndex = std::map<std::string, Names>;

  /// Those that the likeliest is among.
  Names shortlist(const std::string& stored_path, const std::string& model_path) const;
  bool is_ignored_by_git(const std::string& path) const;
  GuessedTexture::Place place_of(const std::string& path, const std::string& stored_path,
                                 const std::string& model_path) const;

  Build& build_;
  FileIndex all_files_;
  FileIndex files_not_ignored_;
  std::set<std::string> model_folders_;
  std::set<std::string> lower_model_stems_;
  Names ignored_by_git_;
};

TextureFinder::TextureFinder(Build& build) : build_(build) {
  ignored_by_git_ = ignored_by_git(build_.settings.checkout);
  std::set<std::string> folders;
  for (const std::string& path : list_content(build_.project(), {"."}, ClaimedFolders::searched).files) {
    const bool is_ignored = is_ignored_by_git(path);
    for (const std::string& key : {lower_case(file_name_of(path)), telling_ending_of(path)}) {
      all_files_[key].push_back(path);
      if (!is_ignored) files_not_ignored_[key].push_back(path);
    }
    for (std::string folder = folder_of(path); folders.insert(folder).second;) folder = folder_of(folder);
    if (!is_model_file(path)) continue;
    model_folders_.insert(folder_of(path));
    lower_model_stems_.insert(lower_stem_of(path));
  }
  // So that this runs again once git would answer otherwise.
  if (!find_repository(build_.settings.checkout)) return;
  Names ignore_files;
  for (const std::string& folder : folders) {
    std::string path = join_path(join_path(build_.settings.checkout, folder), ".gitignore");
    if (stamp_of(path)) ignore_files.push_back(std::move(path));
  }
  build_.get(forced_files_unit, ignore_files);
}

bool TextureFinder::is_ignored_by_git(const std::string& path) const {
  for (std::string part = path; !part.empty() && part != "/"; part = folder_of(part)) {
    if (std::binary_search(ignored_by_git_.begin(), ignored_by_git_.end(), part)) return true;
  }
  return false;
}

Names TextureFinder::shortlist(const std::string& stored_path, const std::string& model_path) const {
  // Content that is kept out of git as a whole has its textures there too.
  const FileIndex& files = is_ignored_by_git(model_path) ? all_files_ : files_not_ignored_;
  if (const std::string ending = telling_ending_of(stored_path); !ending.empty() && files.contains(ending))
    return files.at(ending);
  const auto named = files.find(lower_case(file_name_of(stored_path)));
  if (named == files.end()) return {};
  const Names& paths = named->second;
  for (std::string folder = folder_of(model_path); !folder.empty() && folder != "/"; folder = folder_of(folder)) {
    // `0` is the letter that follows a slash.
    Names below(std::lower_bound(paths.begin(), paths.end(), folder + "/"),
                std::lower_bound(paths.begin(), paths.end(), folder + "0"));
    if (!below.empty()) return below;
  }
  return paths;
}

GuessedTexture::Place TextureFinder::place_of(const std::string& path, const std::string& stored_path,
                                              const std::string& model_path) const {
  using Place = GuessedTexture::Place;
  // The nearest folder above it that has models in it, or that leads to this one.
  std::string home = folder_of(path);
  while (!home.empty() && !model_folders_.contains(home) && !is_within(model_path, home)) home = folder_of(home);
  const Names stored_parts = split(lower_case(stored_path), '/');
  const Names folders = split(lower_case(folder_of(path)), '/');
  const auto is_named_after_another = [&](const std::string& folder) {
    return lower_model_stems_.contains(folder) && folder != lower_stem_of(model_path) &&
           !contains(stored_parts, folder);
  };
  const bool is_anothers = (!home.empty() && !is_within(model_path, home)) ||
                           std::any_of(folders.begin(), folders.end(), is_named_after_another);
  if (!is_anothers) return home == folder_of(model_path) ? Place::own : Place::elsewhere;
  // Git keeps no empty folder, so one may have gone with its last texture.
  const bool was_here = as_stored(stored_path) == stored_path &&
                        (has_folder_of(build_, stored_path) || has_folder_of(build_, folder_of(stored_path)));
  return was_here ? Place::with_another_model : Place::elsewhere;
}

FoundTexture TextureFinder::search(const std::string& stored_path, const std::string& model_path) const {
  Names candidates = shortlist(stored_path, model_path);
  if (candidates.empty()) return {};

  const auto rank = [&](const std::string& path) { return likelihood(path, stored_path, model_path); };
  const std::string best =
      *std::max_element(candidates.begin(), candidates.end(),
                        [&](const std::string& a, const std::string& b) { return rank(a) < rank(b); });
  if (lower_case(best) == lower_case(stored_path)) return {best};
  FileHashes& hashes = build_.engine.file_hashes();
  const auto best_rank = rank(best);
  std::erase_if(candidates,
                [&](const std::string& path) { return rank(path) != best_rank || hashes.of(path) == hashes.of(best); });
  if (last_parts_alike(best, stored_path) >= least_telling_parts && candidates.empty() &&
      !has_folder_of(build_, stored_path))
    return {best};
  return {best, GuessedTexture{as_stored(stored_path), best, place_of(best, stored_path, model_path), candidates}};
}

TextureFinder list_files_by_name(Build& build, const NoKey& /*key*/) { return TextureFinder(build); }

constexpr SharedUnit files_by_name_unit({"files by name"}, list_files_by_name);

/// `paths` are the stored one and the model's.
FoundTexture search_project(Build& build, const std::pair<std::string, std::string>& paths) {
  return build.get(files_by_name_unit, {}).search(paths.first, paths.second);
}

// Kept, so that an edit of the model does not list the project again.
const KeptUnit texture_search_unit("texture search", search_project);

}  // namespace

FoundTexture find_texture(Build& build, const std::string& stored_path, const std::string& model_path,
                          Names& looked_at) {
  const std::string beside_model = join_path(folder_of(model_path), file_name_of(stored_path));
  for (const std::string& path : {stored_path, beside_model}) {
    if (is_absolute_anywhere(path)) continue;
    looked_at.push_back(path);
    if (!stamp_of(join_path(build.settings.root, path)) || build.engine.file_hashes().is_misspelt(path)) continue;
    // Exporters store their own machine's folders, and copy the file beside the model.
    if (path == stored_path || !has_folder_of(build, stored_path)) return {path};
    return {path, GuessedTexture{stored_path, path, GuessedTexture::Place::own}};
  }
  FoundTexture found = build.get(texture_search_unit, {stored_path, model_path});
  // Reading it then says why it is not used.
  if (found.path.empty() && !is_absolute_anywhere(stored_path) &&
      is_out_of_reach(join_path(build.settings.root, stored_path)))
    return {stored_path};
  return found;
}

}  // namespace bakewell
