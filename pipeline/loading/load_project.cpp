#include "loading/load_project.h"

#include <fmt/format.h>

#include "assets/asset_kind.h"
#include "core/encoding.h"
#include "loading/file_lists.h"
#include "loading/load_conventions.h"
#include "loading/load_rules.h"
#include "loading/local_state.h"
#include "manifest/baseline.h"
#include "manifest/mistake.h"
#include "manifest/version.h"
#include "os/confinement.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

std::string text_of(const Project& project, const std::string& file, Findings& mistakes) {
  try {
    auto text = read_file(join_path(project.root, file), most_yaml_bytes);
    if (!text) throw FormatError("it is gone, or is a link that leads nowhere");
    if (is_lfs_pointer(*text)) throw FormatError("it is a Git LFS pointer, so run `git lfs pull`");
    if (file != project_file && file != baseline_file &&
        to_utf8(*text).find_first_not_of(std::string_view(" \t\r\n\0", 5)) == std::string::npos) {
      const char* fix = "Restore it. If it is meant to say nothing, delete it or write `version: 1` in it.";
      mistakes.push_back(file_mistake({file, 1}, "It is empty, as a failed save or a full disk leaves a file.", fix));
      return "";
    }
    return std::move(*text);
  } catch (const FormatError& error) {
    mistakes.push_back(file_mistake({file}, fmt::format("It cannot be read: {}.", error.what()),
                                    "Check that it is there and may be read, or split it into smaller files."));
    return "";
  }
}

void read_output_folder(const Setting& setting, Project& project, Findings& mistakes) {
  setting.read_path(project.output);
  const std::string folder = real_path(join_path(project.root, project.output));
  const std::string root = real_path(project.root);

  const Location where = setting ? setting.subject().where : Location{project_file, 1};
  const bool is_in_state = is_within(folder, join_path(root, state_folder));
  if (folder_of(folder).empty() || is_within(root, folder) || is_in_state) {
    mistakes.push_back(file_mistake(
        where,
        fmt::format("'{}' cannot be the output folder, as Bakewell would write among the project's own files.",
                    project.output),
        "Give it a folder of its own, as in `output: out`."));
  } else if (is_out_of_reach(join_path(project.root, project.output))) {
    mistakes.push_back(
        file_mistake(where, fmt::format("'{}' cannot be the output folder: {}.", project.output, out_of_reach_cause),
                     "Give it a folder inside the checkout, as in `output: out`."));
  }
}

void check_required_version(const Setting& setting) {
  std::string wanted;
  setting.read(wanted);
  const auto meets = wanted.empty() ? true : version_meets(program_version(), wanted);
  if (!meets) {
    setting.reject(fmt::format("'{}' is not a range of versions.", wanted),
                   R"(Write it in quotes, as in ">=0.1" or ">=0.1, <2".)");
  } else if (!*meets) {
    setting.reject(fmt::format("This project needs Bakewell {}, and this is {}.", wanted, program_version()),
                   "Install a version that it accepts.");
  }
}

void read_project_file(Project& project, Findings& mistakes) {
  const std::string text = text_of(project, project_file, mistakes);
  project.fingerprint = hash_bytes(text);
  const YamlNode root = parse_yaml(project_file, text, mistakes);
  if (!mistakes.empty()) return;
  Setting(&root, {{}, {project_file, 1}}, project_file, mistakes).read_map([&](Settings& keys) {
    keys.required("version", "1");
    keys.read_version();
    const Setting manifests = keys["manifests"];
    const Setting rules = keys["rules"];
    project.rules_files = find_rules_files(project, rules);
    project.names_rules_files = static_cast<bool>(rules);
    if (keys["content"]) keys["content"].read_paths(project.content.emplace());
    Names ignored;
    keys["ignore"].read_paths(ignored);
    project.ignore = IgnoreList(std::move(ignored));
    read_output_folder(keys["output"], project, mistakes);
    for (const AssetKind* kind : all_kinds()) {
      if (const auto read = kind->settings_keys().of_project) read(keys, project);
    }
    keys["cache"].read(project.cache);
    check_required_version(keys["requires"]);
    project.local_cache_bytes = read_size(keys["local_cache"]).value_or(project.local_cache_bytes);
    project.manifest_files = find_manifests(project, manifests, mistakes);
  });
}

}  // namespace

Project empty_project(const std::string& root, const std::string& state) {
  return {{.root = root, .checkout = root, .state = state, .rules = default_rules()}};
}

Project load_settings(const std::string& root, Findings& mistakes, const std::string& state) {
  Project project = empty_project(root, state.empty() ? state_folder_for(root) : state);
  read_project_file(project, mistakes);
  std::vector<RulesFile> rules_files;
  rules_files.reserve(project.rules_files.size());
  for (const std::string& file : project.rules_files) rules_files.push_back({file, text_of(project, file, mistakes)});
  project.fingerprint = hash_values(project.fingerprint, rules_files);
  append(project.blank_files, read_rules(rules_files, project.rules, mistakes, project.state));
  return project;
}

void load_manifests(Project& project, Findings& mistakes) {
  for (const std::string& file : project.manifest_files)
    read_manifest(file, text_of(project, file, mistakes), project, mistakes);
  if (const std::string path = join_path(project.root, baseline_file);
      is_file(path) || entry_at(path) == EntryKind::link)
    project.baseline = read_baseline(text_of(project, baseline_file, mistakes), mistakes);
  resolve_names(project, mistakes);
}

Project load_project(const std::string& root, Findings& mistakes, const std::string& state) {
  Project project = load_settings(root, mistakes, state);
  if (mistakes.empty()) refuse_stray_rules(project, mistakes);
  load_manifests(project, mistakes);
  return project;
}

std::string output_folder_of(const std::string& root) {
  Findings ignored;
  Project project = empty_project(root, "");
  read_project_file(project, ignored);
  return join_path(root, project.output);
}

void read_manifest(const std::string& file, const std::string& text, Project& project, Findings& mistakes) {
  const YamlNode root = parse_or_recall_yaml(file, text, project.state, mistakes);
  if (root.children.empty()) project.blank_files.push_back(file);
  Setting(&root, {{}, {file, 1}}, "A manifest", mistakes).read_map([&](Settings& keys) {
    read_manifest_keys(keys, project);
  });
}

void read_manifest_keys(Settings& keys, Project& project) {
  keys.read_version();
  for (const Section& section : all_sections()) section.read(keys[section.key], project);
}

void resolve_names(Project& project, Findings& mistakes) {
  for (const AssetKind* kind : all_kinds()) kind->expand_wildcards(project);
  for (const Section& section : all_sections()) {
    if (section.finish) section.finish(project, mistakes);
  }
  for (const AssetKind* kind : all_kinds()) kind->resolve(project, mistakes);
}

}  // namespace bakewell
