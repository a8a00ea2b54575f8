#pragma once

#include <optional>

#include "kinds/mesh/spec.h"

namespace bakewell {

/// The mesh that the project's `TrialFile` would be, with the name and keys of the entry that would take it, in
/// whichever format. Nothing if there is no such file. The wildcards must not have been expanded.
std::optional<Declared<MeshSpec>> declaration_of_trial_file(const Project& project);

/// In place of any of its name.
void declare_in_place(Project& project, const Declared<MeshSpec>& mesh);

}  // namespace bakewell
