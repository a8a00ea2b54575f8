#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "assets/build.h"
#include "kinds/mesh/facts.h"

namespace bakewell {

struct FoundTexture {
  std::string path;  ///< Empty if there is no such file.
  std::optional<GuessedTexture> guess;
};

/// Finds textures by their file name, where the path that a model stores is stale. It takes none that the project or
/// git ignores, nor another project's.
class TextureFinder {
 public:
  explicit TextureFinder(Build& build) : build_(build) {}

  /// `stored_path` is from the project's folder, unless the model gives a whole one. Each path that it tries is added
  /// to `looked_at`.
  FoundTexture find(const std::string& stored_path, const std::string& model_path, Names& looked_at);

 private:
  /// Sorted paths, by their names and by their last three parts, in lower case.
  using FileIndex = std::map<std::string, Names>;

  /// Those that the likeliest is among.
  Names shortlist(const std::string& stored_path, const std::string& model_path) const;
  FoundTexture search(const std::string& stored_path, const std::string& model_path);
  void list_project();
  bool is_ignored_by_git(const std::string& path) const;
  bool has_folder_of(const std::string& stored_path) const;
  GuessedTexture::Place place_of(const std::string& path, const std::string& stored_path,
                                 const std::string& model_path) const;

  Build& build_;
  std::once_flag listed_;
  FileIndex all_files_;
  FileIndex files_not_ignored_;
  std::set<std::string> model_folders_;
  std::set<std::string> lower_model_stems_;
  Names ignored_by_git_;
};

}  // namespace bakewell
