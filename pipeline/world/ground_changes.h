#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "core/ids.h"
#include "core/text.h"

// Traces the reads of a receipt that no longer hold back to the tiles that were edited.

namespace bakewell {

class World;

/// How assets stand to their receipts.
struct ReceiptComparison {
  std::function<const std::vector<ReadId>&(const AssetId&)> broken_reads;
  std::function<bool(const AssetId&)> is_published;
  std::function<Box(const AssetId&)> bounds;  ///< Of what it would publish now. Empty if that is nothing.
};

struct ChangeCauses {
  std::map<std::string, Box> ground;  ///< By the words for its tile.
  Names others;
};

ChangeCauses causes_in_world(const World& world, const ReceiptComparison& receipts, const AssetId& asset);

/// Whether only a survey can give its hash.
bool is_read_of_survey(const ReadId& read);

/// For a read that has no place.
std::string describe_changed_read(const ReadId& read);

}  // namespace bakewell
