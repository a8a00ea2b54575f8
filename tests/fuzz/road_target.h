#pragma once

#include <string_view>

namespace bakewell {

/// Reads the bytes as a small network on a hill, and takes it through every stage of the road builder and the exports.
void fuzz_roads(std::string_view bytes);

}  // namespace bakewell
