#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

namespace bakewell {

/// A name with its kind in front. Only users and files spell it as text; code makes and tests it through a `Kind`.
template <char separator>
class QualifiedName {
 public:
  /// Declared once, as in `constexpr IdKind road_id("road")`. Then `road_id("mill_lane")` is an id.
  class Kind {
   public:
    constexpr explicit Kind(std::string_view word) : word_(word) {}

    constexpr std::string_view word() const { return word_; }
    QualifiedName operator()(std::string_view name) const {
      std::string text;
      text.reserve(word_.size() + 1 + name.size());
      text.append(word_).append(1, separator).append(name);
      return from_text(std::move(text));
    }

   private:
    std::string_view word_;
  };

  static QualifiedName from_text(std::string text) {
    QualifiedName name;
    name.text_.swap(text);
    return name;
  }

  const std::string& text() const { return text_; }
  std::string_view kind_word() const { return std::string_view(text_).substr(0, text_.find(separator)); }
  /// What follows the kind.
  std::string name() const { return text_.substr(text_.find(separator) + 1); }
  bool is(Kind kind) const { return kind_word() == kind.word(); }

  friend auto operator<=>(const QualifiedName&, const QualifiedName&) = default;

 private:
  std::string text_;
};

/// Such as `road/mill_lane`. It is empty for what belongs to no asset.
using AssetId = QualifiedName<'/'>;
using IdKind = AssetId::Kind;
using AssetIds = std::vector<AssetId>;

/// Something that a step can depend on, such as `file:content/man.glb`. Receipts and stamps hold these as text.
using ReadId = QualifiedName<':'>;
using ReadKind = ReadId::Kind;

template <class Ids>
std::vector<std::string> texts_of(const Ids& ids) {
  std::vector<std::string> texts;
  texts.reserve(ids.size());
  for (const auto& id : ids) texts.push_back(id.text());
  return texts;
}

}  // namespace bakewell
