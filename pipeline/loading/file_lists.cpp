#include "loading/file_lists.h"

#include <fmt/format.h>
#include <algorithm>
#include "core/encoding.h"
#include "core/errors.h"
#include "core/groups.h"
#include "loading/load_rules.h"
#include "manifest/mistake.h"
#include "manifest/yaml_tree.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/spellings.h"
#include "sources/content_files.h"

namespace bakewell {
namespace {

Names usual_patterns(const std::string& folder) { return {folder + "/*.yaml", folder + "/*.yml"}; }

bool is_empty_folder(const Project& project, const std::string& folder) {
  return is_folder(join_path(project.root, folder)) && glob_files(project.root, join_path(folder, "**")).empty();
}

/// Projects list both endings, and use one.
std::string with_other_ending(const std::string& pattern) {
  return without_extension(pattern) + (extension_of(pattern) == ".yml" ? ".yaml" : ".yml");
}

Names files_matching(const Project& project, const Setting& setting, const Names& usual) {
  Names patterns = usual;
  setting.read_paths(patterns);
  Names files;
  Names fruitless;
  Spellings spellings(project.root);
  for (const std::string& pattern : patterns) {
    Names found = glob_files(project.root, pattern);
    // A farm on Linux would not find these.
    std::erase_if(found, [&](const std::string& path) { return spellings.is_misspelt(path); });
    if (found.empty()) fruitless.push_back(pattern);
    append(files, found);
  }
  for (const std::string& pattern : fruitless) {
    if (pattern.empty() || contains(usual, pattern)) continue;
    if (!has_wildcard(pattern)) {
      setting.reject(fmt::format("There is no file '{}'.", pattern),
                     "Correct the path, which starts from the folder of pipeline.yaml.");
    } else if (const std::string twin = with_other_ending(pattern);
               !contains(patterns, twin) || contains(fruitless, twin)) {
      setting.reject(fmt::format("No file matches '{}'.", pattern),
                     "Correct the pattern, which starts from the folder of pipeline.yaml, or remove it. If that folder "
                     "is a submodule, run `git submodule update --init`.");
    }
  }
  std::erase(files, project_file);
  sort_unique(files);
  return files;
}

/// Whether it is a sound rules file that sets something. Other tools' YAML files have keys of their own.
bool reads_as_rules(const Project& project, const std::string& path) {
  constexpr int64_t most_bytes_tried = int64_t{1} << 20U;
  try {
    const std::string text = read_file(join_path(project.root, path), most_bytes_tried).value_or("");
    const std::string words = to_utf8(text);
    static const ValueForm form = Settings::form_of([](Settings& keys) {
      Rules scratch;
      read_rules_keys(keys, scratch);
    });
    const auto is_in_it = [&](const ValueForm& key) {
      return key.key != "version" && words.find(key.key) != std::string::npos;
    };
    if (std::none_of(form.keys.begin(), form.keys.end(), is_in_it)) return false;
    Rules rules = default_rules();
    Findings mistakes;
    read_rules({{path, text}}, rules, mistakes);
    return mistakes.empty();
  } catch (const FormatError&) {
    return false;
  }
}

/// A project that has only just been begun has neither outputs nor YAML files.
bool should_have_manifests(const Project& project) {
  if (is_folder(join_path(join_path(project.root, project.output), "receipts"))) return true;
  Names others = glob_files(project.root, "*/*.y*ml");
  std::erase_if(others, [&](const std::string& file) { return contains(project.rules_files, file); });
  return !others.empty();
}

}  // namespace

Names find_manifests(const Project& project, const Setting& setting, Findings& mistakes) {
  Names files = files_matching(project, setting, usual_patterns("manifests"));
  if (!files.empty() || !mistakes.empty()) return files;
  const bool is_meant = (setting.is_list() && setting.items().empty()) || is_empty_folder(project, "manifests");
  if (!is_meant && should_have_manifests(project)) {
    mistakes.push_back(file_mistake(
        {project_file, 1}, "No manifest was found in the folder `manifests`, so there is nothing to check or build.",
        "Put that folder back, or say where they are with `manifests:`. For a project with no assets, say `manifests: "
        "[]`."));
  }
  return files;
}

Names find_rules_files(const Project& project, const Setting& setting) {
  return files_matching(project, setting, usual_patterns("rules"));
}

Names find_stray_rules(const Project& project) {
  // Not the whole project, which every run would then have to list.
  const auto may_hold_rules = [&](const std::string& folder) {
    const bool is_likely = folder_of(folder).empty() || lower_case(folder).find("rule") != std::string::npos;
    return is_likely && folder != project.output && !is_ignored(project, folder) &&
           !is_file(join_path(join_path(project.root, folder), project_file));
  };
  Names paths = list_tree(project.root, "", may_hold_rules).files;
  std::erase_if(paths, [&](const std::string& path) {
    const bool is_yaml = path.ends_with(".yaml") || path.ends_with(".yml");
    return !is_yaml || contains(project.manifest_files, path) || contains(project.rules_files, path) ||
           is_ignored(project, path) || !reads_as_rules(project, path);
  });
  return paths;
}

void refuse_stray_rules(const Project& project, Findings& mistakes) {
  if (project.names_rules_files || !project.rules_files.empty()) return;
  const Names paths = find_stray_rules(project);
  if (paths.empty()) return;
  mistakes.push_back(file_mistake(
      {project_file, 1},
      fmt::format("{} holds rules, but only `rules/*.yaml` is read and nothing is there, so no rule of the project's "
                  "would hold.",
                  paths.front()),
      "Move it back, or say where the rules are with `rules:`. For a project with none, say `rules: []`."));
}

}  // namespace bakewell
