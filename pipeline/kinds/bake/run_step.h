#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/build.h"
#include "geometry/survey/region.h"
#include "kinds/bake/spec.h"

namespace bakewell {

/// What a bake's program wrote, or how it failed.
struct Ran {
  std::string failure;
  std::string output;
  std::vector<OutputFile> files;
};

/// Whether a file is one that baking writes. A wide pattern takes these in, and the bake would then be its own input.
bool is_written_by_baking(const std::string& output_folder, const std::string& bake_name, const std::string& path);

/// Runs the program on the blob of a region's heights. `inputs` are the bake's files and its ground. Gives nothing
/// where the result is neither cached nor to be made.
std::optional<Computed<Ran>> result_of_program(Build& build, const Declared<BakeSpec>& bake, const Region& region,
                                               const Hash& heights, const std::vector<Read>& inputs);

}  // namespace bakewell
