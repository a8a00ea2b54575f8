#include "sources/new_project.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "assets/asset_kind.h"
#include "core/encoding.h"
#include "core/groups.h"
#include "core/json_fwd.h"
#include "sources/wildcards.h"

namespace bakewell {
namespace {

/// Wildcards and YAML files cannot spell these.
bool can_be_written(const std::string& path) {
  return !has_wildcard(path) && is_utf8(path) && normal_path(path) == path;
}

/// From the top down.
Names folders_above(const std::string& path) {
  Names folders;
  for (size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1))
    folders.push_back(path.substr(0, slash));
  // The project's own folder stands only for the files that are directly in it.
  return folders.empty() ? Names{""} : folders;
}

}  // namespace

std::string usable_name(std::string name, const char* stand_in) {
  std::replace_if(
      name.begin(), name.end(),
      [](char letter) { return std::string_view("\\:*?\"<>|").find(letter) != std::string_view::npos; }, '_');
  return name_fault(name, most_name_bytes) ? stand_in : name;
}

NewProject::NewProject(Build& run, const Names& unclaimed, const Names& claimed, Names left_out)
    : build(run), left_out_(std::move(left_out)) {
  for (const std::string& path : claimed) taken_[path] = "";
  for (const auto& [id, asset] : build.assets()) earlier_names_.insert(folded_case(id.name()));
  Names odd;
  for (const std::string& path : unclaimed) {
    if (can_be_written(path)) {
      left_.insert(path);
    } else {
      odd.push_back(path);
    }
  }
  if (!odd.empty())
    remarks += printable("Rename these, as a manifest cannot spell them: " + listed(odd, 5) + ".") + "\n";
}

Names NewProject::files_left(const std::string& name_pattern) const {
  Names files;
  std::copy_if(left_.begin(), left_.end(), std::back_inserter(files),
               [&](const std::string& path) { return glob_matches(name_pattern, file_name_of(path)); });
  return files;
}

Names NewProject::files_like(const std::string& name_pattern) const {
  Names files = files_left(name_pattern);
  for (const auto& [path, pattern] : taken_) {
    if (glob_matches(name_pattern, file_name_of(path))) files.push_back(path);
  }
  return files;
}

void NewProject::take(const std::string& path, const std::string& pattern) {
  left_.erase(path);
  taken_[path] = pattern;
}

std::string NewProject::add_entry(const std::string& section, const std::string& wanted_name, const std::string& yaml) {
  const std::string stem = usable_name(wanted_name, "asset");
  std::string name = stem;
  for (int number = 2; earlier_names_.contains(folded_case(name)) || !names_[section].insert(folded_case(name)).second;
       ++number)
    name = fmt::format("{}_{}", stem, number);
  entries_[section] += fmt::format("  {}:{}", json_quoted(name), yaml);
  return name;
}

std::string NewProject::add_file(const std::string& section, const std::string& path, const std::string& more_keys,
                                 const std::string& name_ending) {
  return names_of_files_[path] = add_entry(section, without_extension(path) + name_ending,
                                           fmt::format(" {{source: {}{}}}\n", json_quoted(path), more_keys));
}

Names NewProject::exclusions_under(const std::string& folder, const std::string& name_pattern) const {
  const auto is_under = [&](const std::string& pattern) {
    return !pattern.empty() && (folder.empty() ? folder_of(pattern).empty() : is_within(pattern, folder));
  };
  Names patterns;
  for (const auto& [path, pattern] : taken_) {
    if (is_under(pattern) && glob_matches(name_pattern, file_name_of(path))) patterns.push_back(pattern);
  }
  std::copy_if(left_out_.begin(), left_out_.end(), std::back_inserter(patterns), is_under);
  sort_unique(patterns);
  return patterns;
}

void NewProject::add_wildcards(const std::string& section, const Names& files, const std::string& name_pattern,
                               Reach reach, const std::string& more_keys) {
  for (const std::string& path : files) left_.erase(path);
  std::set<std::string> shared_folders;
  const auto note_other_file = [&](const std::string& path) {
    if (!glob_matches(name_pattern, file_name_of(path))) return;
    for (const std::string& folder : folders_above(path)) shared_folders.insert(folder);
  };
  for (const auto& [path, pattern] : taken_) {
    if (pattern.empty() || reach == Reach::own_folders) note_other_file(path);
  }
  for (const std::string& path : left_) note_other_file(path);

  std::map<std::string, Names> by_folder;
  std::set<std::string> spellings;
  Names named;
  for (const std::string& path : files) {
    const Names folders = folders_above(path);
    const auto own = std::find_if(folders.begin(), folders.end(),
                                  [&](const std::string& folder) { return !shared_folders.contains(folder); });
    // An entry by name wins over the wildcard, which would give this file a name that cannot be.
    const bool is_odd =
        name_fault(without_extension(path), most_name_bytes) || !spellings.insert(folded_case(path)).second;
    if (own != folders.end()) by_folder[*own].push_back(path);
    if (own == folders.end() || is_odd) named.push_back(path);
  }
  std::map<std::string, std::string> patterns;
  for (const auto& [folder, paths] : by_folder) {
    const std::string pattern = folder.empty() ? name_pattern : fmt::format("{}/**/{}", folder, name_pattern);
    const Names excluded = exclusions_under(folder, name_pattern);
    Names quoted;
    std::transform(excluded.begin(), excluded.end(), std::back_inserter(quoted), json_quoted);
    const std::string exclude = excluded.empty() ? "" : ", exclude: [" + joined(quoted, ", ") + "]";
    const std::string name =
        add_entry(section, folder.empty() ? "top" : folder,
                  fmt::format(" {{source: {}{}{}, optional: true}}\n", json_quoted(pattern), exclude, more_keys));
    for (const WildcardMatch& match : name_files(name, pattern, paths)) names_of_files_[match.file] = match.name;
    for (const std::string& path : paths) patterns[path] = pattern;
  }
  for (const std::string& path : named) add_file(section, path, more_keys);
  for (const std::string& path : files) take(path, patterns.contains(path) ? patterns.at(path) : path);
}

std::string NewProject::name_given_to(const std::string& path) const {
  const auto found = names_of_files_.find(path);
  return found == names_of_files_.end() ? "" : found->second;
}

void NewProject::count(size_t number, const std::string& noun) {
  if (number > 0) counts_.push_back(counted(number, noun));
}

std::string NewProject::manifest_text() const {
  std::string text = "version: 1\n\n";
  for (const Section& section : all_sections()) {
    if (entries_.contains(section.key)) text += fmt::format("{}:\n{}\n", section.key, entries_.at(section.key));
  }
  return text + closing_advice;
}

}  // namespace bakewell
