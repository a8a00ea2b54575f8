#pragma once

#include <string>

#include "core/text.h"

namespace bakewell {

/// The paths in a list for `--files-from`, as git, Perforce or a person writes it. `-` is standard input, and `folder`
/// lies in the project. Throws UsageError at a line that cannot name a file on this machine.
Names read_file_list(const std::string& list, const std::string& folder);

}  // namespace bakewell
