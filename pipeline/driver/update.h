#pragma once

#include "driver/selection.h"
#include "driver/session.h"

namespace bakewell {

/// Runs every stale unit up to those that make findings ready to be shown, a batch at a time, and gives the session its
/// scope. `project` may have only what `load_settings` gives.
void update_graph(Session& session, const Project& project, const Request& request, const Selection& selection,
                  Timeline* timeline);

}  // namespace bakewell
