#pragma once

#include <functional>
#include <string>

#include "manifest/project.h"

namespace bakewell {

/// Tells whether another project of the same repository, or one that lies in or around this one, declares the file at
/// a whole path. They are looked for when it is first asked, which must be on one thread.
std::function<bool(const std::string&)> use_by_other_projects(const ProjectSettings& project);

}  // namespace bakewell
