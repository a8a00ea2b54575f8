#include "core/text.h"
#include "core/encoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace bakewell {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t above = row[j];
      row[j] = std::min({above + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = above;
    }
  }
  return row.back();
}

/// Whether a terminal acts on it, it turns the text around it, or XML has no place for it.
bool is_unprintable(int32_t code) {
  const bool is_control = (code < ' ' && code != '\t') || (code >= 0x7F && code <= 0x9F);
  const bool sets_direction_or_line = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control || sets_direction_or_line || code == 0xFFFE || code == 0xFFFF;
}

/// Takes the first part off a path. After the last, nothing is left.
std::string_view take_part(std::optional<std::string_view>& path) {
  const size_t slash = path->find('/');
  const std::string_view part = path->substr(0, slash);
  path = slash == std::string_view::npos ? std::nullopt : std::optional(path->substr(slash + 1));
  return part;
}

bool parts_match(std::string_view pattern, std::string_view path) {
  using Rest = std::optional<std::string_view>;
  Rest wanted = pattern;
  Rest left = path;
  // Where to try again, with the last `**` taking one part more.
  std::optional<std::pair<Rest, Rest>> retry;
  while (wanted || left) {
    const Rest part = wanted ? Rest(take_part(wanted)) : std::nullopt;
    if (part == "**") {
      retry = {wanted, left};
    } else if (!part || !left || !name_matches(*part, take_part(left))) {
      if (!retry || !retry->second) return false;
      take_part(retry->second);
      std::tie(wanted, left) = *retry;
    }
  }
  return true;
}

}  // namespace

std::string size_text(int64_t bytes) {
  auto amount = static_cast<double>(bytes);
  for (const char* unit : {"bytes", "KB", "MB", "GB"}) {
    if (amount < 1024) return fmt::format("{:g} {}", round_to(amount, amount < 100 ? 10 : 1), unit);
    amount /= 1024;
  }
  return fmt::format("{:.1f} TB", amount);
}

std::optional<int64_t> parse_size(std::string_view text) {
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto amount = parse_number(text.substr(0, digits));
  const std::string unit = lower_case(trimmed(text.substr(digits)));
  const size_t power = std::string_view("bkmgt").find(unit.empty() ? 'm' : unit.front());
  const bool known = unit.size() < 2 || (power > 0 && (unit.substr(1) == "b" || unit.substr(1) == "ib"));
  if (!amount || power == std::string_view::npos || !known) return std::nullopt;
  return static_cast<int64_t>(std::min(std::ldexp(*amount, 10 * static_cast<int>(power)), 1e18));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

Names split(std::string_view text, char separator) {
  Names parts;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string joined(const Names& items, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) text.append(i > 0 ? separator : "").append(items[i]);
  return text;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::string result;
  size_t done = 0;
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  return std::move(done == 0 ? text : result.append(text, done));
}

std::string listed(const Names& items, size_t most) {
  if (items.size() < 2) return joined(items, "");
  const size_t shown = std::min(items.size() - 1, most);
  const std::string last = shown + 1 == items.size() ? items.back() : fmt::format("{} more", items.size() - shown);
  return joined({items.begin(), items.begin() + static_cast<ptrdiff_t>(shown)}, ", ") + " and " + last;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable(const std::string& text) {
  std::string shown;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view before = rest;
    const auto code = take_character(rest);
    if (code && !is_unprintable(*code)) {
      shown += before.substr(0, before.size() - rest.size());
    } else if (code && *code >= 0x80) {
      shown += fmt::format("\\u{:04X}", *code);
    } else {
      shown += fmt::format("\\x{:02X}", static_cast<unsigned char>(before.front()));
    }
  }
  return shown;
}

std::string place_text(Vec2 place) { return fmt::format("({:.1f}, {:.1f})", place.x, place.y); }

std::string did_you_mean(std::string_view typed, const Names& names) {
  size_t least = std::max<size_t>(2, typed.size() / 4) + 1;
  std::string hint;
  const std::string lower_typed = lower_case(typed);
  for (const std::string& name : names) {
    if (std::max(name.size(), typed.size()) - std::min(name.size(), typed.size()) >= least || typed.size() > 256)
      continue;
    const size_t edits = edit_distance(lower_typed, lower_case(name));
    if (edits >= least || edits >= typed.size()) continue;
    least = edits;
    hint = fmt::format(" Did you mean '{}'?", name);
  }
  return hint;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  if (result.ec != std::errc{} || result.ptr != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value + 0.0;
}

namespace {

/// In any letter case. It allocates nothing, as every file of a project is tried against several lists.
bool is_among_endings(std::string_view ending, std::string_view list) {
  const auto folded = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : int{letter}; };
  const auto are_alike = [&](char a, char b) { return folded(a) == folded(b); };
  for (size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
    end = std::min(list.size(), list.find(',', start));
    const std::string_view item = trimmed(list.substr(start, end - start));
    if (std::equal(item.begin(), item.end(), ending.begin(), ending.end(), are_alike)) return true;
  }
  return false;
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view path) {
  if (const size_t brace = pattern.rfind(".{"); brace != std::string_view::npos && pattern.ends_with('}')) {
    const size_t dot = path.rfind('.');
    const bool has_ending =
        dot != std::string_view::npos &&
        is_among_endings(path.substr(dot + 1), pattern.substr(brace + 2, pattern.size() - brace - 3));
    return has_ending && parts_match(pattern.substr(0, brace), path.substr(0, dot));
  }
  return parts_match(pattern, path);
}

bool name_matches(std::string_view pattern, std::string_view name) {
  size_t from = 0;
  size_t star = std::string_view::npos;
  size_t resume = 0;
  for (size_t at = 0; at < name.size();) {
    if (from < pattern.size() && pattern[from] == '*') {
      star = from++;
      resume = at;
    } else if (from < pattern.size() && (pattern[from] == '?' || pattern[from] == name[at])) {
      ++from;
      ++at;
    } else if (star != std::string_view::npos) {
      from = star + 1;
      at = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', from) == std::string_view::npos;
}

bool has_wildcard(std::string_view pattern) { return pattern.find_first_of("*?") != std::string_view::npos; }

}  // namespace bakewell
