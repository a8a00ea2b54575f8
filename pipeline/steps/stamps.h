#pragma once

#include <string>
#include <vector>

#include "steps/build.h"
#include "steps/terrain.h"

namespace bakewell {

/// The file beside an editor-made bake that records the ground that it was made on.
std::string stamp_path(const Declared<BakeSpec>& bake);

/// Records a bake's reads, of its files and of its ground, as current.
void write_stamp(const Project& project, const Declared<BakeSpec>& bake, const std::vector<Read>& reads);

Findings check_stamp(const Project& project, const Terrain& terrain, const Declared<BakeSpec>& bake,
                     const std::vector<Read>& reads);

/// The reads that were added, lost or changed, by name.
Names changed_reads(std::vector<Read> before, std::vector<Read> after);

}  // namespace bakewell
