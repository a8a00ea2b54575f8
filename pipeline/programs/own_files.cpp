#include "programs/own_files.h"

#include <algorithm>

#include "core/paths.h"

namespace bakewell {
namespace {

/// What a program did with the sources that have one ending.
struct FilesOfEnding {
  Names opened;  ///< Each once, in the order of their assets.
  bool skips_an_asset = false;
};

std::map<std::string, FilesOfEnding> files_by_ending(const std::vector<Names>& sources_by_asset,
                                                     const std::map<std::string, Visits>& visits) {
  std::map<std::string, FilesOfEnding> by_ending;
  std::set<std::string> listed;
  for (const Names& sources : sources_by_asset) {
    std::map<std::string, bool> opens_one;
    for (const std::string& path : sources) {
      const std::string ending = extension_of(path);
      const bool is_opened = visits.contains(path);
      opens_one[ending] |= is_opened;
      if (is_opened && listed.insert(path).second) by_ending[ending].opened.push_back(path);
    }
    for (const auto& [ending, is_opened] : opens_one) by_ending[ending].skips_an_asset |= !is_opened;
  }
  return by_ending;
}

}  // namespace

std::set<std::string> files_gone_through(const std::vector<Names>& sources_by_asset,
                                         const std::map<std::string, Visits>& visits) {
  std::set<std::string> own;
  for (const auto& [ending, files] : files_by_ending(sources_by_asset, visits)) {
    const Names& paths = files.opened;
    // A few files of an ending that most assets lack may all be references.
    if (files.skips_an_asset || 2 * paths.size() <= sources_by_asset.size()) continue;
    size_t usual_count = visits.at(paths.front()).count;
    for (const std::string& path : paths) usual_count = std::min(usual_count, visits.at(path).count);
    for (size_t i = 0; i < paths.size(); ++i) {
      const bool is_in_turn = i == 0 || visits.at(paths[i]).turn >= visits.at(paths[i - 1]).turn;
      if (is_in_turn && visits.at(paths[i]).count == usual_count) own.insert(paths[i]);
    }
  }
  return own;
}

}  // namespace bakewell
