#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/geometry.h"
#include "core/groups.h"
#include "core/text.h"
#include "formats/height_file.h"

namespace bakewell {
namespace {

/// Takes a word off the text, and counts the line ends before it. Empty at the end.
std::string_view take_grid_word(std::string_view& text, int& line) {
  constexpr std::string_view blanks = " \t\n\v\f\r\x1A";
  const size_t start = std::min(text.size(), text.find_first_not_of(blanks));
  line += static_cast<int>(std::count(text.begin(), text.begin() + start, '\n'));
  const std::string_view word = text.substr(start, text.find_first_of(blanks, start) - start);
  text.remove_prefix(start + word.size());
  return word;
}

double grid_number(std::string_view word, int line) {
  if (word.empty()) throw FormatError(fmt::format("it is cut short at line {}", line));
  if (const auto value = parse_number(word)) return *value;
  if (contains(Names{"nan", "-nan"}, lower_case(word))) return std::numeric_limits<double>::quiet_NaN();
  throw FormatError(fmt::format("on line {}, '{}' is not a number", line, word.substr(0, 40)));
}

}  // namespace

std::string checked_ascii_grid(std::string_view bytes) {
  const Names keys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                   "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
  const std::string text = replace_all(decode_document(bytes), ",", ".");
  std::string_view rest = text;
  int line = 1;
  std::map<std::string, double> header;
  std::string_view word = take_grid_word(rest, line);
  for (; contains(keys, lower_case(word)); word = take_grid_word(rest, line)) {
    const std::string_view value = take_grid_word(rest, line);
    header[lower_case(word)] = grid_number(value, line);
  }
  for (const char* key : {"ncols", "nrows"}) {
    if (!header.contains(key) || !(std::abs(header[key]) < 1e15) || header[key] != std::floor(header[key]))
      throw FormatError(fmt::format("it is no ESRI grid: its header needs a whole number for `{}`", key));
  }
  const auto columns = static_cast<int64_t>(header["ncols"]);
  const auto rows = static_cast<int64_t>(header["nrows"]);
  check_image_size(columns, rows);

  // A cell too small to be metres stands for one that is not given.
  const double cell = header.contains("dy") ? header["dy"] : header.try_emplace("cellsize", 1e-6).first->second;
  for (const std::string axis : {"x", "y"}) {
    if (auto centre = header.extract(axis + "llcenter")) header[axis + "llcorner"] = centre.mapped() - cell / 2;
    header.try_emplace(axis + "llcorner", 0);
  }
  std::string clean;
  for (const std::string& key : keys) clean += header.contains(key) ? fmt::format("{} {}\n", key, header[key]) : "";

  const int first_line = line;
  int64_t on_first_line = 0;
  int lines = 0;
  for (int64_t left = columns * rows; left > 0; --left, word = take_grid_word(rest, line)) {
    // The line that GDAL takes for the first of the values must not start with a letter.
    clean.append(std::isnan(grid_number(word, line)) ? "-32768" : word).push_back(' ');
    on_first_line += int{line == first_line};
    lines = line - first_line + 1;
  }
  if (on_first_line != columns && on_first_line == rows && lines == columns)
    throw FormatError(fmt::format("it has {} lines of {} values, so its `ncols` and `nrows` seem to be swapped", lines,
                                  on_first_line));
  if (!word.empty())
    throw FormatError(fmt::format("it holds more than the {} values that its header promises", columns * rows));
  return clean;
}

}  // namespace bakewell
