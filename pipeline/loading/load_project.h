#pragma once

#include <string>

#include "manifest/project.h"
#include "manifest/setting.h"

namespace bakewell {

/// One that declares nothing, and has the built-in rules.
Project empty_project(const std::string& root, const std::string& state);

/// Reports every mistake that it finds as `manifest-invalid`. A project with any must not be built.
/// Its local state is kept in `state`, or else in its own folder.
Project load_project(const std::string& root, Findings& mistakes, const std::string& state = "");

// The same in stages, for a run that may not need the manifests.

/// Reads pipeline.yaml and the rules files. Of the rest of a `Project`, it gives only the names of the manifests.
Project load_settings(const std::string& root, Findings& mistakes, const std::string& state = "");
/// And the baseline.
void load_manifests(Project& project, Findings& mistakes);

/// As a whole path. It reads only pipeline.yaml.
std::string output_folder_of(const std::string& root);

// The stages of `load_manifests`.

void read_manifest(const std::string& file, const std::string& text, Project& project, Findings& mistakes);
void read_manifest_keys(Settings& keys, Project& project);

/// Expands wildcards, sorts the lists, and checks the names and all that refers to them.
void resolve_names(Project& project, Findings& mistakes);

}  // namespace bakewell
