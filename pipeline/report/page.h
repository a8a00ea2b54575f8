#pragma once

#include <map>
#include <string>

#include "core/finding.h"
#include "report/markup.h"

namespace bakewell {

/// A part of the report, under a heading. It is left out while nothing is added to it.
struct PageSection {
  int place = 0;  ///< The least comes first.
  const char* title = "";
  const char* lead = "";  ///< HTML that stands before whatever is added.
};

/// What the kinds add to the report.
class Page {
 public:
  explicit Page(const Findings& all_findings) : findings(all_findings) {}

  /// Goes before whatever earlier kinds added to that section, as what is built on the roads matters most.
  void add(const PageSection& section, const std::string& html) {
    if (html.empty()) return;
    Filled& filled = sections_.try_emplace(section.place, Filled{section}).first->second;
    filled.html.insert(0, html);
  }

  std::string sections_html() const {
    std::string html;
    for (const auto& [place, filled] : sections_)
      html += section_html(filled.section.title, filled.section.lead + filled.html);
    return html;
  }

  static std::string section_html(const std::string& title, const std::string& body) {
    return "<h2>" + title + "</h2>\n" + body + "\n";
  }

  const Findings& findings;
  std::string map;  ///< SVG elements in the world's metres, from the bottom up.
  Box map_bounds;   ///< There is no map while this is empty.

 private:
  struct Filled {
    PageSection section;
    std::string html;
  };
  std::map<int, Filled> sections_;
};

}  // namespace bakewell
