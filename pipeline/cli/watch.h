#pragma once

#include <functional>
#include <string>

#include "cli/commands.h"

namespace bakewell {

/// Calls `run` now, and again after each save in the project. The options that it is given keep the graph, and say what
/// has changed. `after_run` is told of any failure of the machine, or else given an empty text.
[[noreturn]] void run_after_each_save(const Options& options, const std::function<ExitStatus(const Options&)>& run,
                                      const std::function<void(const std::string& failure)>& after_run);

}  // namespace bakewell
