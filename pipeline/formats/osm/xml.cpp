#include <expat.h>
#include <fmt/format.h>

#include <charconv>
#include <exception>
#include <memory>

#include "core/errors.h"
#include "core/limits.h"
#include "core/text.h"
#include "formats/osm/elements.h"

namespace bakewell {
namespace {

class XmlAttributes {
 public:
  explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}

  /// Empty where it has none.
  std::string_view text(std::string_view name) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
      if (name == pair[0]) return pair[1];
    }
    return {};
  }

  template <class Number>
  Number number(std::string_view name) const {
    const std::string_view digits = text(name);
    Number value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size())
      throw FormatError(fmt::format("`{}` is '{}', which is not a number", name, digits.substr(0, 40)));
    return value;
  }

  std::optional<OsmPlace> place() const {
    if (text("lon").empty() && text("lat").empty()) return std::nullopt;
    return OsmPlace::at(number<double>("lon"), number<double>("lat"));
  }

 private:
  const char** pairs_;
};

class OsmXmlReader {
 public:
  explicit OsmXmlReader(const OsmPass& pass) : pass_(pass) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** pairs) {
          guarded(self, [&](OsmXmlReader& reader) { reader.open(name, XmlAttributes(pairs)); });
        },
        [](void* self, const char* /*name*/) { guarded(self, [](OsmXmlReader& reader) { reader.close(); }); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      guarded(self, [&](OsmXmlReader& reader) { reader.add_text({text, static_cast<size_t>(size)}); });
    });
    // Its entities could swell without limit.
    XML_SetStartDoctypeDeclHandler(parser_.get(), [](void* self, const char*, const char*, const char*, int) {
      guarded(self, [](OsmXmlReader&) {
        throw FormatError("it has a DOCTYPE, as a server's error page has and no map does; download it again");
      });
    });
  }

  void read(const ReadBytes& read_bytes) {
    constexpr size_t piece_bytes = size_t{1} << 20U;
    for (bool is_last = false; !is_last;) {
      const std::string piece = read_bytes(piece_bytes);
      is_last = piece.size() < piece_bytes;
      bytes_in_element_ += piece.size();
      const auto status = XML_Parse(parser_.get(), piece.data(), count_of(piece), int{is_last});
      if (failure_) std::rethrow_exception(failure_);
      if (status != XML_STATUS_OK)
        refuse(
            fmt::format("it is cut short or is not sound XML ({})", XML_ErrorString(XML_GetErrorCode(parser_.get()))));
      if (bytes_in_element_ > most_osm_block_bytes)
        refuse("one element is over " + size_text(most_osm_block_bytes) + ", which is the limit");
    }
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw FormatError(fmt::format("on line {}, {}", XML_GetCurrentLineNumber(parser_.get()), cause));
  }

  /// An exception must not pass through Expat, which is C.
  template <class Work>
  static void guarded(void* self, const Work& work) {
    auto& reader = *static_cast<OsmXmlReader*>(self);
    if (reader.failure_) return;
    try {
      try {
        work(reader);
      } catch (const FormatError& error) {
        reader.refuse(error.what());
      }
    } catch (...) {
      reader.failure_ = std::current_exception();
      XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
  }

  void open(std::string_view name, const XmlAttributes& attributes) {
    constexpr int most_depth = 16;
    if (++depth_ > most_depth) throw FormatError("it is nested too deeply");
    if (name == "osmChange" || (depth_ == 2 && name == "action"))
      throw FormatError("it is a list of changes, and not a map; apply it with `osmium apply-changes`");
    if (depth_ == 1 && name != "osm")
      throw FormatError(fmt::format("it starts with <{}>, where OpenStreetMap's XML has <osm>", name.substr(0, 40)));
    if (depth_ == 2) open_element(name, attributes);
    if (depth_ == 3 && element_) add_to_element(name, attributes, *element_);
  }

  void open_element(std::string_view name, const XmlAttributes& attributes) {
    if (name == "remark" || name == "error") remark_ = name == "error" ? "error: " : "";
    const auto type = osm_type_named(name);
    if (!type || !pass_.wants(*type)) return;
    const std::string_view action = attributes.text("action");
    const OsmRevision revision{
        .version = attributes.text("version").empty() ? 0 : attributes.number<uint32_t>("version"),
        .is_edited = !action.empty(),
        .is_deleted = action == "delete" || attributes.text("visible") == "false"};
    element_ = {
        .type = *type, .id = attributes.number<int64_t>("id"), .revision = revision, .place = attributes.place()};
  }

  static void add_to_element(std::string_view name, const XmlAttributes& attributes, OsmElement& element) {
    if (name == "tag") element.tags.emplace(attributes.text("k"), attributes.text("v"));
    // With `out tags geom`, Overpass gives a way's places and not their ids.
    if (name == "nd")
      element.nodes.push_back(
          {attributes.text("ref").empty() ? 0 : attributes.number<int64_t>("ref"), attributes.place()});
    if (const auto type = osm_type_named(attributes.text("type")); name == "member" && type)
      element.members.push_back({*type, attributes.number<int64_t>("ref"), std::string(attributes.text("role"))});
  }

  void add_text(std::string_view text) {
    if (remark_) remark_->append(text);
  }

  void close() {
    if (depth_-- != 2) return;
    if (remark_) check_overpass_remark(*remark_);
    if (element_) pass_.visit(*element_);
    remark_.reset();
    element_.reset();
    bytes_in_element_ = 0;
  }

  const OsmPass& pass_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::exception_ptr failure_;
  int depth_ = 0;
  size_t bytes_in_element_ = 0;  ///< To within one piece.
  std::optional<OsmElement> element_;
  std::optional<std::string> remark_;
};

}  // namespace

void read_osm_xml(const ReadBytes& read, const OsmPass& pass) { OsmXmlReader(pass).read(read); }

}  // namespace bakewell
