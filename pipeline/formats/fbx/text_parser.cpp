#include <fmt/format.h>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include "core/encoding.h"
#include "core/errors.h"
#include "core/text.h"
#include "formats/fbx/records.h"

namespace bakewell {
namespace {

class TextParser {
 public:
  explicit TextParser(std::string_view text) : text_(text) {}

  FbxRecord parse() {
    FbxRecord root;
    read_children(root, 0);
    if (at_ < text_.size()) refuse("a `}` closes nothing");
    return root;
  }

 private:
  [[noreturn]] void refuse(const char* fault) const {
    const std::string_view before = text_.substr(0, at_);
    throw FormatError(
        fmt::format("it is not valid FBX: at line {}, {}", std::count(before.begin(), before.end(), '\n') + 1, fault));
  }

  /// The next letter that is no space and no comment, or 0 at the end.
  char peek() {
    while (at_ < text_.size()) {
      const char letter = text_[at_];
      if (letter == ';') {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      } else if (static_cast<unsigned char>(letter) <= ' ') {
        ++at_;
      } else {
        return letter;
      }
    }
    return 0;
  }

  bool skip(char letter) {
    if (peek() != letter) return false;
    ++at_;
    return true;
  }

  std::string_view take_word() {
    const auto ends_word = [](char letter) {
      return static_cast<unsigned char>(letter) <= ' ' || letter == ',' || letter == ':' || letter == '{' ||
             letter == '}' || letter == ';' || letter == '"';
    };
    peek();
    const size_t start = at_;
    while (at_ < text_.size() && !ends_word(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }

  /// Whether a value comes next, and not a brace or the name of a record.
  bool has_value() {
    const char letter = peek();
    if (letter == '"') return true;
    const size_t start = at_;
    const bool is_value = !take_word().empty() && (at_ == text_.size() || text_[at_] != ':');
    at_ = start;
    return is_value;
  }

  static std::optional<double> number_in(std::string_view word) {
    double number = 0;
    const char* first = word.data() + size_t{word.starts_with('+')};
    const char* last = word.data() + word.size();
    const auto [end, error] = std::from_chars(first, last, number);
    // Visual C++ writes 1.#QNAN and the like.
    if (end != first && end != last && *end == '#') return std::numeric_limits<double>::quiet_NaN();
    return end == last && end != first ? std::optional(number) : std::nullopt;
  }

  FbxValue read_value() {
    if (skip('"')) {
      const size_t end = text_.find('"', at_);
      if (end == std::string_view::npos) refuse("a quotation is not closed");
      std::string text(text_.substr(at_, end - at_));
      at_ = end + 1;
      for (const auto& [code, letter] : {std::pair("&quot;", "\""), {"&cr;", "\r"}, {"&lf;", "\n"}})
        text = replace_all(std::move(text), code, letter);
      return {.text = std::move(text), .is_text = true};
    }
    const std::string_view word = take_word();
    const auto number = number_in(word);
    if (!number) return {.text = std::string(word), .is_text = true};
    FbxValue value{*number};
    std::from_chars(word.data(), word.data() + word.size(), value.whole);
    return value;
  }

  /// `*3 { a: 1,2,3 }`, after its star.
  void read_array(FbxRecord& record) {
    take_word();
    if (!skip('{')) refuse("a list has no `{`");
    if (take_word() == "a") skip(':');
    for (bool more = peek() != '}'; more; more = skip(',') && peek() != '}') {
      const auto number = number_in(take_word());
      if (!number) refuse("a list is cut short, or holds something that is not a number");
      record.array.push_back(*number);
    }
    if (!skip('}')) refuse("a list is not closed");
  }

  void read_children(FbxRecord& parent, int depth) {
    if (depth > most_fbx_depth) refuse("its records are nested too deeply");
    while (peek() != 0 && peek() != '}') {
      FbxRecord& record = parent.children.emplace_back(FbxRecord{std::string(take_word())});
      if (record.name.empty() || !skip(':')) refuse("a name and a colon should come next");
      if (skip('*')) {
        read_array(record);
        continue;
      }
      // An embedded file's first value is empty.
      skip(',');
      for (bool more = has_value(); more; more = skip(',') && has_value()) record.values.push_back(read_value());
      if (!skip('{')) continue;
      read_children(record, depth + 1);
      if (!skip('}')) refuse("it is cut short");
    }
  }

  std::string_view text_;
  size_t at_ = 0;
};

}  // namespace

FbxFile parse_text_fbx(std::string_view bytes) {
  const std::string text = to_utf8(bytes);
  const size_t version_at = text.find("FBXVersion:");
  // Before parsing, as old files have forms of their own.
  if (version_at != std::string::npos) {
    const std::string_view digits = trimmed(std::string_view(text).substr(version_at + 11, 8)).substr(0, 4);
    check_fbx_version(std::lround(parse_number(digits).value_or(7000)));
  }
  return {TextParser(text).parse(), false};
}

}  // namespace bakewell
