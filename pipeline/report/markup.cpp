#include "report/markup.h"

#include "core/text.h"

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

}  // namespace bakewell
