#pragma once

#include <functional>
#include <optional>
#include "engine/output_clash.h"
#include "engine/output_index.h"
#include "manifest/project.h"

namespace bakewell {

// An output folder belongs to one project. That is the project which it lies in, unless a mark in it names another.

bool owns_output_folder(const ProjectSettings& project);

/// Nothing if the folder is this project's, or nobody's.
std::optional<OutputClash> find_other_owner(const ProjectSettings& project, const Ledger& ledger,
                                            const std::function<bool(const AssetId&)>& may_be_own);

/// Makes the folder this project's.
void claim_output_folder(const ProjectSettings& project);

}  // namespace bakewell
