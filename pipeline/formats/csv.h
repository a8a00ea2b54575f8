#pragma once

#include <string_view>
#include <vector>

#include "geometry/drawn_point.h"

namespace bakewell {

/// Rows of x, y and perhaps z, as spreadsheets save them: split by commas, semicolons or tabs, with or without a
/// header that names the columns. Throws FormatError, with the line.
std::vector<DrawnPoint> read_csv_points(std::string_view bytes);

}  // namespace bakewell
