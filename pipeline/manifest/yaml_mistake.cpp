#include "manifest/yaml_mistake.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "core/text.h"
#include "manifest/mistake.h"

namespace bakewell {
namespace {

struct KnownComplaint {
  const char* words;  ///< Of yaml-cpp's.
  const char* message;
  const char* fix;
};

constexpr std::array known_complaints{
    KnownComplaint{"escape", "There is a backslash between double quotes.",
                   "Write paths with / in place of \\, and put a regular expression in single quotes."},
    KnownComplaint{"end of sequence flow", "A `[` on this line or above is not closed, or its list lacks a comma.",
                   "Close it with `]`, and put quotes round any item that holds brackets or a colon."},
    KnownComplaint{"end of map flow", "A `{` on this line or above is not closed, or its keys lack a comma.",
                   "Close it with `}`, and put quotes round any value that holds brackets or a colon."},
    KnownComplaint{"illegal flow end", "There is a closing bracket that nothing opened.", "Remove it."},
    KnownComplaint{"EOF in scalar", "A quote above this line is never closed.", "Close it."},
    KnownComplaint{"anchor is not defined", "A value starts with `*`, which YAML takes for a reference to an anchor.",
                   "Put quotes round a pattern, as in \"**/*.fbx\"."},
    KnownComplaint{"illegal map value",
                   "A colon is out of place: this line is indented too far, or its text holds `: `.",
                   "Line it up with the keys beside it, or put quotes round the text."},
    KnownComplaint{"end of map not found",
                   "This line is not lined up with the keys above it, or has text after a quote.",
                   "Give keys of one level the same number of spaces in front."},
    KnownComplaint{"end of sequence not found", "This line is not lined up with the list above it.",
                   "Give each `-` of a list the same number of spaces in front, and its keys two more."},
};

std::optional<Finding> stray_text_in(const std::string& line, const Location& where) {
  const size_t indent = line.find_first_not_of(" \t");
  if (indent == std::string::npos || line[indent] == '#') return std::nullopt;
  if (line.find('\t') < indent)
    return file_mistake(where, "This line is indented with a tab, and YAML takes only spaces.",
                        "Replace each tab at the start of a line with spaces.");
  if (line.starts_with("<<<<<<<"))
    return file_mistake(where, "A merge conflict starts here.", "Keep one side of it, and remove the marks.");
  if (line.compare(indent, 2, "\xC2\xA0") == 0 || line.find(":\xC2\xA0") != std::string::npos)
    return file_mistake(where, "This line has a non-breaking space, as text from a web page often does.",
                        "Type the spaces at its start and after its colon again.");
  if (line.starts_with("```"))
    return file_mistake(where, "This line is a fence from a chat or a manual, and is not YAML.",
                        "Remove it, and the one at the end.");
  return std::nullopt;
}

}  // namespace

Finding yaml_mistake(const Location& where, const std::string& text, const std::string& complaint) {
  const Names lines = split(text, '\n');
  for (int line = 1; line <= std::min(where.line + 1, count_of(lines)); ++line) {
    if (auto mistake = stray_text_in(lines[line - 1], {where.file, line})) return *mistake;
  }
  for (const KnownComplaint& known : known_complaints) {
    if (complaint.find(known.words) != std::string::npos) return file_mistake(where, known.message, known.fix);
  }
  return file_mistake(where, fmt::format("This is not YAML that Bakewell can read: {}.", complaint),
                      "Look at this line and the one before. Indent with spaces, close every bracket, and put quotes "
                      "round text that starts with * or > or holds { } or a colon.");
}

}  // namespace bakewell
