#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/text.h"
#include "programs/program_reads.h"

namespace bakewell {

/// The sources that a program opened only as it went through a batch of assets, each alike and in turn. Such a file
/// matters to its own asset's answer alone, whose facts hold its hash already. One that the program treated otherwise,
/// as it would a palette or a reference, may matter to every answer.
std::set<std::string> files_gone_through(const std::vector<Names>& sources_by_asset,
                                         const std::map<std::string, Visits>& visits);

}  // namespace bakewell
