#pragma once

#include <string>

#include "os/run_program.h"
#include "tests/support/scratch.h"

namespace bakewell {

/// Runs a script in the project, with bakewell on the PATH and no user's git settings.
ProgramResult shell(const Scratch& project, const std::string& script);
/// Fails the test unless it exits with 0.
void shell_ok(const Scratch& project, const std::string& script);

/// The keys that a check or a bake needs here for its result to be cached.
inline std::string cacheable() { return is_on_linux() ? "" : ", trace: false"; }

}  // namespace bakewell
