#include "manifest/yaml_tree.h"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "core/encoding.h"
#include "core/text.h"
#include "manifest/mistake.h"
#include "manifest/yaml_mistake.h"
#include "os/checksummed_file.h"
#include "os/files.h"

namespace bakewell {
namespace {

constexpr int most_depth = 32;
// Raise it when `parse_yaml` would give another tree for the same text.
constexpr int yaml_tree_version = 1;

/// At a stray comma yaml-cpp starts empty documents for ever, without moving on.
class StallWatch : public YAML::EventHandler {
 public:
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos)
      throw YAML::Exception(mark, "there is a stray comma or bracket");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
  void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}

 private:
  int last_start_ = -1;
};

std::vector<YAML::Node> documents_of(const std::string& text) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  for (StallWatch watch; parser.HandleNextDocument(watch);) continue;
  return YAML::LoadAll(text);
}

class Converter {
 public:
  // Every value takes a byte to write, so only aliases can exceed this.
  Converter(const std::string& file, size_t size, Findings& mistakes)
      : file_(file), values_left_(size + 1'000'000), mistakes_(mistakes) {}

  YamlNode convert(const YAML::Node& node, int depth) {
    if (depth > most_depth) throw YAML::Exception(node.Mark(), "it is nested too deeply, or an alias refers to itself");
    spend(node);
    YamlNode result{.line = node.Mark().line + 1};
    if (node.IsScalar()) {
      result.kind = YamlNode::Kind::scalar;
      result.text = node.Scalar();
    } else if (node.IsSequence()) {
      result.kind = YamlNode::Kind::list;
      for (const YAML::Node& item : node) result.children.push_back(convert(item, depth + 1));
    } else if (node.IsMap()) {
      result.kind = YamlNode::Kind::map;
      result.children = entries(node, depth);
    }
    return result;
  }

 private:
  /// A long text counts as several values.
  void spend(const YAML::Node& node) {
    const size_t cost = 1 + (node.IsScalar() ? node.Scalar().size() / 64 : 0);
    if (cost > values_left_) throw YAML::Exception(node.Mark(), "its aliases expand to over a million values");
    values_left_ -= cost;
  }

  std::vector<YamlNode> entries(const YAML::Node& map, int depth) {
    std::vector<YamlNode> children;
    std::vector<YamlNode> merged;
    std::map<std::string, int> lines;
    for (const auto& entry : map) {
      YamlNode child = convert(entry.second, depth + 1);
      spend(entry.first);
      child.key = entry.first.IsNull() ? "null" : entry.first.Scalar();
      child.line = entry.first.Mark().line + 1;
      if (child.key == "<<") {
        merged = child.kind == YamlNode::Kind::list ? child.children : std::vector{child};
      } else if (const auto [first, added] = lines.emplace(child.key, child.line); added) {
        children.push_back(std::move(child));
      } else {
        mistakes_.push_back(file_mistake(
            {file_, child.line}, fmt::format("'{}' is given twice; it is also on line {}.", child.key, first->second),
            "Remove or rename one of them."));
      }
    }
    for (const YamlNode& base : merged) {
      for (const YamlNode& child : base.children) {
        if (lines.emplace(child.key, child.line).second) children.push_back(child);
      }
    }
    return children;
  }

  const std::string& file_;
  size_t values_left_;
  Findings& mistakes_;
};

}  // namespace

YamlNode parse_yaml(const std::string& file, const std::string& bytes, Findings& mistakes) {
  std::string text;
  try {
    text = replace_all(replace_all(decode_document(bytes), "\r\n", "\n"), "\r", "\n");
    std::vector<YAML::Node> documents = documents_of(text);
    const auto holds_something = [](const YAML::Node& document) { return !document.IsNull(); };
    const auto first = std::find_if(documents.begin(), documents.end(), holds_something);
    if (first == documents.end()) return {};
    if (const auto second = std::find_if(first + 1, documents.end(), holds_something); second != documents.end()) {
      throw YAML::Exception(second->Mark(), "a second document starts here, after `---`");
    }
    return Converter(file, bytes.size(), mistakes).convert(*first, 0);
  } catch (const EncodingError& error) {
    mistakes.push_back(file_mistake({file, error.line}, fmt::format("It cannot be read: {}.", error.what()),
                                    "In most editors that is File > Save As, with the encoding UTF-8."));
    return {};
  } catch (const YAML::Exception& error) {
    const bool is_too_deep = dynamic_cast<const YAML::DeepRecursion*>(&error) != nullptr;
    mistakes.push_back(yaml_mistake({file, std::max(1, error.mark.line + 1)}, text,
                                    is_too_deep ? "it is nested too deeply" : error.msg));
    return {};
  }
}

YamlNode parse_or_recall_yaml(const std::string& file, const std::string& bytes, const std::string& state,
                              Findings& mistakes) {
  constexpr size_t least_bytes_kept = 4096;
  if (bytes.size() < least_bytes_kept || !is_folder(state)) return parse_yaml(file, bytes, mistakes);
  const std::string path = state + "/parsed/" + hash_bytes(file).hex();
  const Hash key = hash_values(yaml_tree_version, hash_bytes(bytes));
  if (const auto kept = read_checksummed(path, key)) return from_bytes<YamlNode>(*kept);
  const size_t mistakes_before = mistakes.size();
  YamlNode tree = parse_yaml(file, bytes, mistakes);
  if (mistakes.size() == mistakes_before) write_checksummed(path, key, to_bytes(tree));
  return tree;
}

}  // namespace bakewell
