#include "diagnostics/pattern_wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/encoding.h"
#include "core/groups.h"
#include "core/text.h"

namespace bakewell {
namespace {

struct UnknownForm : std::exception {};

struct Nouns {
  std::string one;
  std::string many;
};

/// One thing to match, with its count.
struct PatternPiece {
  std::string literal;  ///< Where it is only that text.
  Nouns nouns;
};

struct NamedSet {
  std::string_view spelling;
  const char* one;
  const char* many;
};

// Longer spellings first.
constexpr std::array named_sets{NamedSet{"A-Za-z", "a letter", "letters"},
                                NamedSet{"a-zA-Z", "a letter", "letters"},
                                NamedSet{"A-Z", "a capital letter", "capital letters"},
                                NamedSet{"a-z", "a small letter", "small letters"},
                                NamedSet{"0-9", "a digit", "digits"},
                                NamedSet{"\\d", "a digit", "digits"}};

std::string quoted_text(std::string_view text) { return fmt::format("'{}'", text); }

std::string any_of_these(Names items) {
  if (items.size() == 1) return items.front();
  const std::string last = items.back();
  items.pop_back();
  return joined(items, ", ") + " or " + last;
}

bool is_punctuation(char letter) {
  return std::string_view(R"(.-_ ()[]{}+*?|^$\/#@!,&=~)").find(letter) != std::string_view::npos;
}

/// What stands between square brackets.
Nouns nouns_of_set(std::string_view typed) {
  const std::string spelt = replace_all(std::string(typed), "\\w", "A-Za-z0-9_");
  if (spelt.empty() || spelt.starts_with('^')) throw UnknownForm();
  Names ones;
  Names manys;
  for (std::string_view set = spelt; !set.empty();) {
    const auto starts_it = [&](const NamedSet& named) { return set.starts_with(named.spelling); };
    if (const auto* named = std::find_if(named_sets.begin(), named_sets.end(), starts_it); named != named_sets.end()) {
      ones.emplace_back(named->one);
      manys.emplace_back(named->many);
      set.remove_prefix(named->spelling.size());
      continue;
    }
    if (set.starts_with('\\')) {
      set.remove_prefix(1);
      if (set.empty() || !is_punctuation(set.front())) throw UnknownForm();
    }
    if (static_cast<unsigned char>(set.front()) > 0x7F || set.front() == '[') throw UnknownForm();
    const bool is_range = set.size() > 2 && set[1] == '-';
    ones.push_back(quoted_text(set.substr(0, 1)) + (is_range ? " to " + quoted_text(set.substr(2, 1)) : ""));
    manys.push_back(ones.back());
    set.remove_prefix(is_range ? 3 : 1);
  }
  return {any_of_these(ones), any_of_these(manys)};
}

/// By recursive descent.
class PatternReader {
 public:
  explicit PatternReader(std::string_view pattern) : rest_(pattern) {}

  std::string read_whole() {
    std::string words = read_choices(0);
    if (!rest_.empty()) throw UnknownForm();
    return words;
  }

 private:
  static constexpr int deepest = 4;

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view take_until(char closer) {
    const size_t end = rest_.find(closer);
    if (end == std::string_view::npos) throw UnknownForm();
    const std::string_view inside = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return inside;
  }

  std::string read_choices(int depth) {
    if (depth > deepest) throw UnknownForm();
    std::vector<Names> sequences{read_sequence(depth)};
    while (take("|")) sequences.push_back(read_sequence(depth));
    Names choices;
    for (const Names& steps : sequences) {
      const bool needs_brackets = steps.size() > 1 && (depth > 0 || sequences.size() > 1);
      choices.push_back(needs_brackets ? "(" + joined(steps, ", then ") + ")" : joined(steps, ", then "));
    }
    return any_of_these(choices);
  }

  Names read_sequence(int depth) {
    Names steps;
    std::string text;
    const auto end_text = [&] {
      if (!text.empty()) steps.push_back(quoted_text(std::exchange(text, {})));
    };
    if (depth == 0) take("^");
    while (!rest_.empty() && !rest_.starts_with('|') && !rest_.starts_with(')') && !(depth == 0 && take("$"))) {
      const PatternPiece piece = read_piece(depth);
      const std::optional<std::string> repeated = read_count(piece.nouns);
      if (!repeated && !piece.literal.empty()) {
        text += piece.literal;
        continue;
      }
      end_text();
      steps.push_back(repeated.value_or(piece.nouns.one));
    }
    end_text();
    return steps.empty() ? Names{"nothing"} : steps;
  }

  PatternPiece read_piece(int depth) {
    if (take("[")) return {.nouns = nouns_of_set(take_until(']'))};
    if (take("\\d")) return {.nouns = nouns_of_set("0-9")};
    if (take("\\w")) return {.nouns = nouns_of_set("\\w")};
    if (take(".")) return {.nouns = {"any character", "characters"}};
    if (take("(?:") || take("(")) {
      const std::string choices = read_choices(depth + 1);
      if (!take(")")) throw UnknownForm();
      return {.nouns = {choices, "repeats of " + choices}};
    }
    const bool is_escaped = take("\\");
    if (rest_.empty() ||
        (is_escaped ? !is_punctuation(rest_.front()) : contains(std::string_view("?*+{^$"), rest_.front())))
      throw UnknownForm();
    const std::string_view before = rest_;
    take_character(rest_);
    const std::string letter(before.substr(0, before.size() - rest_.size()));
    return {letter, {quoted_text(letter), "repeats of " + quoted_text(letter)}};
  }

  /// Nothing where it stands just once.
  std::optional<std::string> read_count(const Nouns& nouns) {
    if (take("*")) return "any " + nouns.many;
    if (take("+")) return "one or more " + nouns.many;
    if (take("?")) return "perhaps " + nouns.one;
    if (!take("{")) return std::nullopt;
    const Names counts = split(take_until('}'), ',');
    if (counts.size() == 1) return counts[0] == "1" ? nouns.one : counts[0] + " " + nouns.many;
    return counts[0] + (counts[1].empty() ? " or more " : " to " + counts[1] + " ") + nouns.many;
  }

  std::string_view rest_;
};

}  // namespace

std::optional<std::string> pattern_in_words(std::string_view pattern) {
  try {
    return PatternReader(pattern).read_whole();
  } catch (const UnknownForm&) {
    return std::nullopt;
  }
}

}  // namespace bakewell
