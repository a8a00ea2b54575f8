#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/build.h"
#include "kinds/bake/spec.h"
#include "manifest/project.h"

namespace bakewell {

/// The file beside an editor-made bake that records the ground that it was made on.
std::string stamp_path(const Declared<BakeSpec>& bake);

/// Records a bake's reads, of its files and of its ground, as current.
void write_stamp(const Project& project, const Declared<BakeSpec>& bake, const std::vector<Read>& reads);

/// Nothing if the stamp has those very reads.
std::optional<Staleness> compare_with_stamp(Build& build, const Declared<BakeSpec>& bake,
                                            const std::vector<Read>& reads);

}  // namespace bakewell
