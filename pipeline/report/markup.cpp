#include "report/markup.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/encoding.h"
#include "core/text.h"
#include "formats/png_writer.h"

namespace bakewell {

std::string markup_text(const std::string& text) {
  Names lines = split(text, '\n');
  for (std::string& line : lines) {
    line = printable(line);
    for (const auto& [mark, entity] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
      line = replace_all(line, mark, entity);
  }
  return joined(lines, "&#10;");
}

std::string picture_uri(int width, const std::vector<double>& shades) {
  HeightImage image{width, count_of(shades) / width};
  // Few shades pack small.
  for (const double shade : shades)
    image.samples.push_back(static_cast<uint16_t>(std::lround(std::clamp(shade, 0.0, 1.0) * 63) * 1024));
  return "data:image/png;base64," + to_base64(write_png(image));
}

std::string titled(const std::string& tag, const std::string& attributes, const std::string& title) {
  return fmt::format("<{0} {1}><title>{2}</title></{0}>", tag, attributes, markup_text(title));
}

std::string rectangle_attributes(const Box& box) {
  return fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", box.low.x, box.low.y,
                     box.high.x - box.low.x, box.high.y - box.low.y);
}

std::string points_text(const std::vector<Vec2>& points) {
  std::string text;
  for (const Vec2 point : points) text += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  return text;
}

}  // namespace bakewell
