#include "sources/wildcards.h"

#include <algorithm>
#include <unordered_map>
#include "core/encoding.h"
#include "engine/output_index.h"
#include "manifest/section.h"
#include "os/files.h"
#include "os/listing.h"
#include "sources/content_files.h"
#include "sources/wildcard_keys.h"

namespace bakewell {
namespace {

/// `file` may be something that could not be looked into, even the pattern's own folder.
std::string wildcard_name(const std::string& entry_name, const std::string& pattern, const std::string& fixed,
                          const std::string& file) {
  if (file == fixed || file == ".") return entry_name;

  const std::string_view below = std::string_view(file).substr(fixed.empty() ? 0 : fixed.size() + 1);
  const std::string extension = extension_of(file);
  const bool is_wanted = (!extension.empty() && pattern.ends_with(extension)) || glob_matches(pattern, file);
  // A name goes into JSON files, which hold only UTF-8.
  const std::string name =
      path_to_utf8(std::string(below.substr(0, below.size() - (is_wanted ? extension.size() : 0))));
  return join_path(entry_name, is_wanted ? name : name + "/unseen");
}

/// `init` may write thousands, so each is kept under its fixed part, and a file is tried only against those above it.
class Exclusions {
 public:
  explicit Exclusions(const Names& patterns) {
    for (const std::string& pattern : patterns)
      by_start_[has_wildcard(pattern) ? fixed_part(pattern) : pattern].push_back(pattern);
  }

  bool cover(const std::string& file) const {
    const auto excludes_it = [&](const std::string& pattern) {
      return glob_matches(pattern, file) || is_within(file, pattern);
    };
    for (std::string start = file; !by_start_.empty(); start = folder_of(start)) {
      const auto found = by_start_.find(start);
      if (found != by_start_.end() && std::any_of(found->second.begin(), found->second.end(), excludes_it)) return true;
      if (start.empty() || start == "/") break;
    }
    return false;
  }

 private:
  std::unordered_map<std::string, Names> by_start_;
};

/// As `barrel.fbx` and `barrel.obj` are.
void tell_namesakes_apart(std::vector<WildcardMatch>& matches) {
  const auto has_other_ending = [&](const WildcardMatch& match) {
    return !match.file.ends_with(extension_of(matches.front().file));
  };
  if (std::none_of(matches.begin(), matches.end(), has_other_ending)) return;
  std::unordered_map<std::string, int> counts;
  for (const WildcardMatch& match : matches) ++counts[folded_case(match.name)];
  for (WildcardMatch& match : matches) {
    if (counts[folded_case(match.name)] > 1)
      match.name += path_to_utf8(match.file.substr(without_extension(match.file).size()));
  }
}

/// A pattern that matches nothing else keeps them, to be reported, as it plainly means them.
void leave_out_ignored(const Project& project, Names& files) {
  if (project.ignore.patterns().empty()) return;
  Names kept;
  std::copy_if(files.begin(), files.end(), std::back_inserter(kept),
               [&](const std::string& file) { return !is_ignored_folder(project, folder_of(file)); });
  if (!kept.empty()) files = std::move(kept);
}

/// The user's own files in the output folder are sources like any other.
void leave_out_own_outputs(const Project& project, Names& files) {
  std::optional<Ledger> ledger;
  std::erase_if(files, [&](const std::string& file) {
    if (!is_within(file, project.output) || file == project.output) return false;
    if (!ledger) ledger = read_ledger(join_path(project.root, project.output));
    const std::string path = file.substr(project.output.size() + 1);
    return ledger->published.contains(path) || ledger->planned.contains(path);
  });
}

}  // namespace

WildcardKeys read_wildcard_keys(Settings& keys) {
  WildcardKeys wildcard;
  keys["exclude"].read_paths(wildcard.exclude);
  keys["optional"].read(wildcard.is_optional);
  return wildcard;
}

std::vector<WildcardMatch> name_files(const std::string& entry_name, const std::string& pattern, const Names& files) {
  const std::string fixed = fixed_part(pattern);
  std::vector<WildcardMatch> matches;
  matches.reserve(files.size());
  for (const std::string& file : files) {
    const std::string name = wildcard_name(entry_name, pattern, fixed, file);
    matches.push_back({name, file, name});
  }
  tell_namesakes_apart(matches);
  return matches;
}

std::optional<std::vector<WildcardMatch>> match_wildcards(Project& project, const std::string& entry_name,
                                                          const std::string& pattern, const Names& excluded) {
  Names files = has_wildcard(pattern) ? glob_files(project.root, pattern) : Names{};
  leave_out_own_outputs(project, files);
  if (files.empty()) return std::nullopt;
  leave_out_ignored(project, files);
  const Exclusions exclusions(excluded);
  Names kept;
  for (std::string& file : files) (exclusions.cover(file) ? project.excluded_files : kept).push_back(std::move(file));
  return name_files(entry_name, pattern, kept);
}

void set_misnamed_aside(Project& project, IdKind kind, std::vector<WildcardMatch>& matches) {
  std::unordered_map<std::string, Names> files_by_name(matches.size());
  for (const WildcardMatch& match : matches) files_by_name[folded_case(match.name)].push_back(match.file);
  std::vector<WildcardMatch> kept;
  kept.reserve(matches.size());
  for (WildcardMatch& match : matches) {
    const auto fault = name_fault(match.name, most_name_bytes);
    const Names& files = files_by_name[folded_case(match.name)];
    if (!fault && files.size() == 1) {
      kept.push_back(std::move(match));
      continue;
    }
    const std::string& other = files.front() == match.file ? files.back() : files.front();
    project.misnamed_files.push_back(
        {kind(match.name), kind(match.bare_name), match.file, fault.value_or(""), fault ? "" : other});
    project.excluded_files.push_back(match.file);
  }
  matches = std::move(kept);
}

}  // namespace bakewell
