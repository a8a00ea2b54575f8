#pragma once

#include <string>
#include "os/run_program.h"
#include "tests/support/scratch.h"

namespace bakewell {

/// Runs a script of tests/blender in a project's folder. Its last arguments are bakewell's path and then `arguments`.
ProgramResult run_in_blender(const Scratch& project, const std::string& script, const Names& arguments = {});

}  // namespace bakewell
