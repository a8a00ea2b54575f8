#include "formats/links/string_literals.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "formats/links/file_links.h"

namespace bakewell {
namespace {

bool is_name_letter(char letter) {
  return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

void skip_past(std::string_view& text, std::string_view end) {
  const size_t at = text.find(end);
  text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
}

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
}

bool starts_with_quote(std::string_view text) { return text.starts_with('"') || text.starts_with('\''); }

/// In C#, a backslash in `@"C:\"` is only itself.
std::string take_verbatim(std::string_view& text) {
  const std::string_view quote = text.substr(0, 1);
  text.remove_prefix(1);
  std::string inside(text.substr(0, text.find(quote)));
  skip_past(text, quote);
  return inside;
}

class LiteralFinder {
 public:
  LiteralFinder(std::string_view text, CommentStyle comments)
      : size_(text.size()), rest_(text), comments_(comments), lines_(text) {}

  SourceStrings find() && {
    while (!rest_.empty()) {
      if (comments_ == CommentStyle::hash ? rest_.starts_with('#') : rest_.starts_with("//")) {
        skip_past(rest_, "\n");
      } else if (comments_ == CommentStyle::slashes && rest_.starts_with("/*")) {
        skip_past(rest_, "*/");
      } else if (starts_with_quote(rest_)) {
        take_literal();
      } else if (is_name_letter(rest_.front())) {
        take_name();
      } else {
        take_mark();
      }
    }
    return std::move(found_);
  }

 private:
  void take_literal() {
    const int line = lines_.line_at(size_ - rest_.size());
    const bool is_long = comments_ == CommentStyle::hash && (rest_.starts_with(R"(""")") || rest_.starts_with("'''"));
    if (is_long) {
      // Such strings are used as comments.
      const std::string_view quotes = rest_.substr(0, 3);
      rest_.remove_prefix(quotes.size());
      return skip_past(rest_, quotes);
    }
    std::string text = last_mark_ == '@' ? take_verbatim(rest_) : take_quoted(rest_, false);
    const std::string_view next = after_blanks(rest_);
    const bool is_part = last_mark_ == '+' || last_mark_ == '$' || next.starts_with('+') || next.starts_with('%') ||
                         rest_.starts_with('.');
    found_.literals.push_back({std::move(text), line, std::string(lead_), std::string(owner_), is_part});
    lead_ = {};
    last_mark_ = 0;
  }

  void take_name() {
    const std::string_view name =
        rest_.substr(0, std::find_if_not(rest_.begin(), rest_.end(), is_name_letter) - rest_.begin());
    rest_.remove_prefix(name.size());
    const bool is_member = std::exchange(last_mark_, 0) == '.';
    if (name == "TEXT") return;
    owner_ = is_member ? last_name_ : "";
    last_name_ = lead_ = name;
    // As in `Load<Texture>("a")`.
    if (comments_ == CommentStyle::slashes && rest_.starts_with('<')) {
      const auto end = std::find_if_not(rest_.begin() + 1, rest_.end(), is_name_letter);
      if (end != rest_.end() && *end == '>') rest_.remove_prefix(end - rest_.begin() + 1);
    }
    if (rest_.starts_with('(') && !starts_with_quote(after_blanks(rest_.substr(1))))
      found_.other_calls.push_back({owner_, name});
  }

  void take_mark() {
    const char mark = rest_.front();
    rest_.remove_prefix(1);
    if (std::string_view(" \t\r\n").find(mark) != std::string_view::npos) return;
    last_mark_ = mark;
    if (mark != '(' && mark != '=') lead_ = {};
  }

  size_t size_;
  std::string_view rest_;
  CommentStyle comments_;
  LineCounter lines_;
  std::string_view last_name_;
  std::string_view lead_;
  std::string_view owner_;
  char last_mark_ = 0;
  SourceStrings found_;
};

}  // namespace

std::string take_quoted(std::string_view& text, bool may_span_lines) {
  assert(!text.empty());
  const char quote = text.front();
  std::string inside;
  size_t at = 1;
  for (; at < text.size() && text[at] != quote && (may_span_lines || text[at] != '\n'); ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) {
      ++at;
      inside += text[at] == 'n' ? '\n' : text[at];
    } else {
      inside += text[at];
    }
  }
  text.remove_prefix(std::min(text.size(), at + 1));
  return inside;
}

SourceStrings find_string_literals(std::string_view text, CommentStyle comments) {
  return LiteralFinder(text, comments).find();
}

}  // namespace bakewell
