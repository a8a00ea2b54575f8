#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/ids.h"

namespace bakewell {

struct CheckFinding {
  std::string message;
  std::string fix;
  std::optional<double> figure;  ///< How bad it is, for a baseline.
};

using CheckFindings = std::vector<CheckFinding>;

/// What a check's program printed, for each of the assets that it was asked about. Throws FormatError, whose text
/// completes "The program ...".
std::map<AssetId, CheckFindings> read_check_answer(const std::string& output, const AssetIds& asked);

}  // namespace bakewell
