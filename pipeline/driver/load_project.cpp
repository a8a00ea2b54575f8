#include "driver/load_project.h"

#include <fmt/format.h>

#include "assets/asset_kind.h"
#include "driver/load_rules.h"
#include "manifest/baseline.h"
#include "manifest/mistake.h"
#include "manifest/version.h"
#include "os/sealed_file.h"

namespace bakewell {
namespace {

struct FileLists {
  Names manifests;
  Names rules;
};

std::string text_of(const Project& project, const std::string& file, Findings& mistakes) {
  try {
    std::string text = read_file(join_path(project.root, file), most_yaml_bytes).value_or("");
    if (is_lfs_pointer(text)) throw FormatError("it is a Git LFS pointer, so run `git lfs pull`");
    return text;
  } catch (const FormatError& error) {
    mistakes.push_back(file_mistake({file}, fmt::format("It cannot be read: {}.", error.what()),
                                    "Check its permissions, or split it into smaller files."));
    return "";
  }
}

Names files_matching(const Project& project, const Setting& setting, Names patterns) {
  setting.read_paths(patterns);
  Names files;
  for (const std::string& pattern : patterns) {
    const Names found = glob_files(project.root, pattern);
    if (found.empty() && !has_wildcard(pattern) && !pattern.empty()) {
      setting.reject(fmt::format("There is no file '{}'.", pattern),
                     "Correct the path, which starts from the folder of pipeline.yaml.");
    }
    append(files, found);
  }
  std::erase(files, project_file);
  sort_unique(files);
  return files;
}

void read_output_folder(const Setting& setting, Project& project) {
  setting.read_path(project.output);
  const std::string folder = normal_path(join_path(project.root, project.output)) + "/";
  if ((project.root + "/").starts_with(folder) || split(project.output, '/').front() == state_folder) {
    setting.reject(
        fmt::format("'{}' cannot be the output folder, as Bakewell would write among the project's own files.",
                    project.output),
        "Give it a folder of its own, as in `output: out`.");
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

FileLists read_project_file(Project& project, Findings& mistakes) {
  FileLists files;
  const YamlNode root = parse_yaml(project_file, text_of(project, project_file, mistakes), mistakes);
  if (!mistakes.empty()) return files;
  Setting(&root, {{}, {project_file, 1}}, project_file, mistakes).read_map([&](Settings& keys) {
    keys.required("version", "1");
    keys.read_version();
    files.manifests = files_matching(project, keys["manifests"], {"manifests/*.yaml", "manifests/*.yml"});
    files.rules = files_matching(project, keys["rules"], {"rules/*.yaml", "rules/*.yml"});
    if (keys["content"]) keys["content"].read_paths(project.content.emplace());
    keys["ignore"].read_paths(project.ignore);
    read_output_folder(keys["output"], project);
    for (const AssetKind* kind : all_kinds()) kind->read_project_keys(keys, project);
    keys["cache"].read(project.cache);
    check_required_version(keys["requires"]);
  });
  return files;
}

/// yaml-cpp reads about a megabyte a second, so a large file's tree is kept from one run to the next.
YamlNode tree_of(const std::string& file, const std::string& text, const std::string& state, Findings& mistakes) {
  constexpr size_t least_bytes_kept = 4096;
  if (text.size() < least_bytes_kept || !is_folder(state)) return parse_yaml(file, text, mistakes);
  const std::string path = state + "/parsed/" + hash_bytes(file).hex();
  const Hash key = hash_values(yaml_tree_version, hash_bytes(text));
  if (const auto bytes = read_sealed(path, key)) return from_bytes<YamlNode>(*bytes);
  const size_t mistakes_before = mistakes.size();
  YamlNode tree = parse_yaml(file, text, mistakes);
  if (mistakes.size() == mistakes_before) write_sealed(path, key, to_bytes(tree));
  return tree;
}

}  // namespace

Project empty_project(const std::string& root, const std::string& state) {
  return {.root = root, .state = state, .rules = default_rules()};
}

Project load_project(const std::string& root, Findings& mistakes, const std::string& state) {
  Project project = empty_project(root, state.empty() ? join_path(root, state_folder) : state);
  const FileLists files = read_project_file(project, mistakes);
  project.rules_files = files.rules;
  for (const std::string& file : files.rules)
    read_rules(file, text_of(project, file, mistakes), project.rules, mistakes);
  for (const std::string& file : files.manifests)
    read_manifest(file, text_of(project, file, mistakes), project, mistakes);
  if (stamp_of(join_path(root, baseline_file)))
    project.rules.baseline = read_baseline(text_of(project, baseline_file, mistakes), mistakes);
  resolve_names(project, mistakes);
  return project;
}

void read_manifest(const std::string& file, const std::string& text, Project& project, Findings& mistakes) {
  const YamlNode root = tree_of(file, text, project.state, mistakes);
  Setting(&root, {{}, {file, 1}}, "A manifest", mistakes).read_map([&](Settings& keys) {
    keys.read_version();
    for (const Section& section : all_sections()) section.read(keys[section.key], project);
  });
}

void resolve_names(Project& project, Findings& mistakes) {
  for (const AssetKind* kind : all_kinds()) kind->expand_wildcards(project);
  for (const Section& section : all_sections()) {
    if (section.finish) section.finish(project, mistakes);
  }
  for (const AssetKind* kind : all_kinds()) kind->resolve(project, mistakes);
}

}  // namespace bakewell
