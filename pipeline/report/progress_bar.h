#pragma once

#include "engine/task_graph.h"

namespace bakewell {

/// Draws on standard error, and wipes its line as each phase ends. It does nothing unless that is a terminal.
Progress progress_bar();

}  // namespace bakewell
