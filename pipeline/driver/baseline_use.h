#pragma once

#include "assets/build.h"
#include "driver/declarations.h"
#include "driver/session.h"
#include "manifest/baseline.h"

namespace bakewell {

// The life of a baseline's entries. One that is found spent is remembered in the local state, for the branch and the
// baseline that are checked out, so that it accepts nothing again.

/// The project's, with its moved files followed and with what earlier runs have learnt of it.
/// `staged_files` are from the project's folder.
Baseline open_baseline(Build& build, const Declarations& declarations, const Names& staged_files);

/// Once every task and check is over: a baseline hides no asset that was not built.
void reinstate_unbuilt(Build& build);
/// Last of all: reports the entries that are spent, of the assets that were judged.
void close_baseline(const Session& session);

/// The entries that took no finding, but whose faults may still be there: they are worse, or could not be looked for.
BaselineEntries entries_in_doubt(const Build& build);
/// Replaces the project's, and returns the text.
std::string write_baseline(Build& build, const BaselineEntries& entries);

}  // namespace bakewell
