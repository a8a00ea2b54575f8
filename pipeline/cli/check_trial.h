#pragma once

#include "cli/commands.h"

namespace bakewell {

/// `check FILE --in FOLDER`. In JSON, a finding also has its `names`, and the `faces` at fault.
ExitStatus check_trial_file(const Options& options);

}  // namespace bakewell
