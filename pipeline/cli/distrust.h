#pragma once

#include "cli/commands.h"

namespace bakewell {

/// For `--no-programs`: keeps the process to the checkout, and to the files that its command line or environment name.
void keep_to_checkout(const Options& options);

}  // namespace bakewell
