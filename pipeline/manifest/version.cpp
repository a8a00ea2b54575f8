#include "manifest/version.h"

#include "core/text.h"

namespace bakewell {
namespace {

/// Empty unless it is one to three whole numbers with dots between.
std::vector<double> numbers_of(std::string_view version) {
  std::vector<double> numbers;
  for (const std::string& part : split(trimmed(version), '.')) {
    if (part.empty() || part.find_first_not_of("0123456789") != std::string::npos || numbers.size() == 3) return {};
    numbers.push_back(parse_number(part).value_or(0));
  }
  return numbers;
}

}  // namespace

std::string program_version() { return BAKEWELL_VERSION; }

std::optional<bool> version_meets(const std::string& version, const std::string& range) {
  bool meets = true;
  for (const std::string& item : split(range, ',')) {
    const std::string_view term = trimmed(item);
    const std::string_view sign = term.substr(0, term.find_first_not_of("<>="));
    std::vector<double> bound = numbers_of(term.substr(sign.size()));
    std::vector<double> own = numbers_of(version);
    if (bound.empty()) return std::nullopt;
    const bool wants_equal = sign.empty() || sign == "=" || sign == "==";
    if (wants_equal) {
      own.resize(bound.size());
      meets = meets && own == bound;
      continue;
    }
    if (sign != "<" && sign != "<=" && sign != ">" && sign != ">=") return std::nullopt;
    bound.resize(own.size());
    const bool is_on_that_side = sign.starts_with('<') ? own < bound : own > bound;
    const bool is_at_an_included_bound = sign.ends_with('=') && own == bound;
    meets = meets && (is_on_that_side || is_at_an_included_bound);
  }
  return meets;
}

}  // namespace bakewell
