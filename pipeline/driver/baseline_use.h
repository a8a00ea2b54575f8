#pragma once

#include "assets/build.h"
#include "driver/declarations.h"
#include "driver/session.h"
#include "manifest/baseline.h"

namespace bakewell {

// The life of a baseline's entries. One that is found spent is remembered in the local state, for the branch and the
// baseline that are checked out, so that it accepts nothing again.

/// Before anything is judged: gives the diagnostics the project's entries, with their moved files followed and with
/// what earlier runs have learnt of them. `staged_files` are from the project's folder.
void open_baseline(Build& build, Names staged_files);

/// Last of all, once the findings are ready to be shown: reports the entries that are spent, of the assets that were
/// judged.
void close_baseline(const Session& session);

/// The entries that took no finding, but whose faults may still be there: they are worse, or could not be looked for.
BaselineEntries entries_in_doubt(const Build& build);
/// Replaces the project's, and returns the text.
std::string write_baseline(Build& build, const BaselineEntries& entries);

}  // namespace bakewell
