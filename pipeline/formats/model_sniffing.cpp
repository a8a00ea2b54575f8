#include "formats/model_sniffing.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <string_view>

#include "core/paths.h"
#include "formats/fbx/records.h"

namespace bakewell {
namespace {

constexpr int64_t first_window_bytes = 4096;
constexpr int64_t most_window_bytes = 1 << 20;
/// So that a keyword which lies across two windows is seen.
constexpr int64_t window_overlap_bytes = 32;

/// Each must be in a file that has such a thing.
struct Keywords {
  std::string_view of_mesh;
  std::string_view of_clip;
  int64_t end = 0;  ///< Of the part of the file that may hold them.
  bool has_meshes_first = false;
};

std::optional<Keywords> keywords_of(const std::string& path, std::string_view start, int64_t size) {
  constexpr size_t json_length_at = 12;
  constexpr size_t json_at = 20;
  Keywords gltf{R"("primitives")", R"("channels")", size};
  if (start.starts_with("glTF") && start.size() >= json_at) {
    uint32_t json_bytes = 0;
    std::memcpy(&json_bytes, start.data() + json_length_at, sizeof json_bytes);
    gltf.end = std::min<int64_t>(size, int64_t{json_at} + json_bytes);
    return gltf;
  }
  // A record's name follows its length.
  if (start.starts_with(fbx_magic)) return Keywords{"\x08Vertices", "\x0DKeyValueFloat", size, true};
  const std::string extension = extension_of(path);
  if (extension == ".gltf" || extension == ".glb") return gltf;
  if (extension == ".fbx") return Keywords{"Vertices:", "KeyValueFloat:", size};
  if (extension == ".dae") return Keywords{"<mesh", "<channel", size};
  return std::nullopt;
}

}  // namespace

bool holds_only_clips(const std::string& path, int64_t size, const ReadAt& read) {
  std::string window(std::min(size, first_window_bytes), '\0');
  read(0, window.data(), window.size());
  const std::optional<Keywords> keywords = keywords_of(path, window, size);
  if (!keywords) return false;
  window.resize(std::min(std::ssize(window), keywords->end));
  bool has_clips = false;
  for (int64_t end = std::ssize(window);;) {
    if (window.find(keywords->of_mesh) != std::string::npos) return false;
    has_clips = has_clips || window.find(keywords->of_clip) != std::string::npos;
    if (end >= keywords->end || (has_clips && keywords->has_meshes_first)) return has_clips;
    const int64_t start = end - window_overlap_bytes;
    end = std::min(keywords->end, start + std::min(4 * std::ssize(window), most_window_bytes));
    window.resize(end - start);
    read(start, window.data(), window.size());
  }
}

}  // namespace bakewell
