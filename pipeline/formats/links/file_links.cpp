#include "formats/links/file_links.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <unordered_map>

#include "core/errors.h"

namespace bakewell {

int LineCounter::line_at(size_t place) {
  assert(place >= counted_);
  const std::string_view passed = text_.substr(counted_, place - counted_);
  counted_ = place;
  return line_ += static_cast<int>(std::count(passed.begin(), passed.end(), '\n'));
}

void drop_repeated_links(std::vector<FileLink>& links) {
  std::vector<FileLink> kept;
  std::unordered_map<std::string, size_t> places;
  for (FileLink& link : links) {
    const auto [place, is_new] = places.try_emplace(link.id + " " + link.path, kept.size());
    if (is_new) {
      kept.push_back(std::move(link));
      continue;
    }
    FileLink& first = kept[place->second];
    if (link.need > first.need) std::swap(first, link);
    if (first.noun.empty()) first.noun = std::move(link.noun);
    if (first.slot.role != link.slot.role) first.slot = {};
    first.is_eager = first.is_eager || link.is_eager;
    first.needs_mesh = first.needs_mesh || link.needs_mesh;
  }
  links = std::move(kept);
}

void refuse_merge_conflict(std::string_view text) {
  const size_t at = text.starts_with("<<<<<<< ") ? 0 : text.find("\n<<<<<<< ");
  if (at != std::string_view::npos && text.find("\n>>>>>>> ", at) != std::string_view::npos)
    throw FormatError(
        fmt::format("it holds the marks of a merge conflict, at line {}", LineCounter(text).line_at(at + 1)));
}

}  // namespace bakewell
