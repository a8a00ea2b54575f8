#pragma once

#include "manifest/project.h"
#include "manifest/setting.h"

namespace bakewell {

// The `manifests` and `rules` keys of pipeline.yaml. A pattern that finds nothing by mistake would have a build
// withdraw all that those files declare, so each such pattern must be accounted for.

Names find_manifests(const Project& project, const Setting& setting, Findings& mistakes);
Names find_rules_files(const Project& project, const Setting& setting);

/// Files of rules that the project does not read, in the likely places.
Names find_stray_rules(const Project& project);
/// Where a project has no rules files and names none, a folder of them that was renamed would turn its gate off.
void refuse_stray_rules(const Project& project, Findings& mistakes);

}  // namespace bakewell
