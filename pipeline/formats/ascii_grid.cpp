#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/groups.h"
#include "core/text.h"
#include "formats/height_file.h"

namespace bakewell {
namespace {

// No survey has cells this small in metres, so they are degrees.
constexpr double least_cell_m = 0.05;

class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text) { advance(); }

  /// Empty at the end.
  std::string_view peek() const { return token_; }
  int line() const { return line_; }
  size_t bytes_left() const { return token_.size() + text_.size(); }

  void advance() {
    size_t start = 0;
    for (; start < text_.size() && is_blank(text_[start]); ++start) line_ += int{text_[start] == '\n'};
    size_t end = start;
    while (end < text_.size() && !is_blank(text_[end])) ++end;
    token_ = text_.substr(start, end - start);
    text_.remove_prefix(end);
  }

  double take_number() {
    auto value = parse_number(token_);
    if (!value && token_.size() < 64) value = parse_number(replace_all(std::string(token_), ",", "."));
    if (!value && contains(Names{"nan", "-nan"}, lower_case(token_))) value = std::numeric_limits<double>::quiet_NaN();
    if (token_.empty()) throw FormatError(fmt::format("it is cut short at line {}", line_));
    if (!value) throw FormatError(fmt::format("on line {}, '{}' is not a number", line_, token_.substr(0, 40)));
    advance();
    return *value;
  }

 private:
  static bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == '\x1A'; }

  std::string_view text_;
  std::string_view token_;
  int line_ = 1;
};

using Header = std::map<std::string, double>;

Header read_grid_header(Tokens& tokens) {
  static const Names keys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                          "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};
  Header header;
  for (std::string key; contains(keys, key = lower_case(tokens.peek()));) {
    tokens.advance();
    header[key] = tokens.take_number();
  }
  for (const char* key : {"ncols", "nrows"}) {
    if (!header.contains(key) || !(std::abs(header[key]) < 1e15) || header[key] != std::floor(header[key]))
      throw FormatError(fmt::format("it is no ESRI grid: its header needs a whole number for `{}`", key));
  }
  return header;
}

Georeference place_of(Header& header) {
  const double cell = header.contains("cellsize")    ? header["cellsize"]
                      : header["dx"] == header["dy"] ? header["dx"]
                                                     : 0;
  if (!(cell >= least_cell_m)) return {};
  const auto centre = [&](const std::string& axis) {
    return header.contains(axis + "llcenter") ? header[axis + "llcenter"] : header[axis + "llcorner"] + cell / 2;
  };
  return {cell, Vec2{centre("x"), -(centre("y") + (header["nrows"] - 1) * cell)}};
}

}  // namespace

HeightFile read_ascii_grid(std::string_view bytes) {
  const std::string text = to_utf8(bytes);
  Tokens tokens(text);
  Header header = read_grid_header(tokens);
  check_image_size(static_cast<int64_t>(header["ncols"]), static_cast<int64_t>(header["nrows"]));
  HeightFile file{.kind = HeightFile::Kind::floats,
                  .image = {static_cast<int>(header["ncols"]), static_cast<int>(header["nrows"])},
                  .bits = 32,
                  .place = place_of(header)};
  if (header.contains("nodata_value")) file.nodata = header["nodata_value"];
  const size_t count = file.image.index(0, file.image.height);
  if (2 * count - 1 > tokens.bytes_left())
    throw FormatError(fmt::format("it is cut short: its header promises {} values", count));
  file.image.metres.resize(count);
  const int first_line = tokens.line();
  int on_first_line = 0;
  int lines = 0;
  for (float& value : file.image.metres) {
    on_first_line += int{tokens.line() == first_line};
    lines = tokens.line() - first_line + 1;
    value = static_cast<float>(std::clamp(tokens.take_number(), -3e38, 3e38));
  }
  if (on_first_line != file.image.width && on_first_line == file.image.height && lines == file.image.width)
    throw FormatError(fmt::format("it has {} lines of {} values, so its `ncols` and `nrows` seem to be swapped", lines,
                                  on_first_line));
  if (!tokens.peek().empty())
    throw FormatError(fmt::format("it holds more than the {} values that its header promises", count));
  return file;
}

}  // namespace bakewell
