#pragma once

#include "cli/commands.h"

namespace bakewell {

/// `check --staged`, which judges the project as git's index holds it.
ExitStatus check_staged(Options options);

}  // namespace bakewell
