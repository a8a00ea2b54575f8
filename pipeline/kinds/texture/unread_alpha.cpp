#include "kinds/texture/unread_alpha.h"

#include <map>
#include <set>

#include "core/groups.h"
#include "kinds/texture/store.h"

namespace bakewell {
namespace {

struct NotedAlphaUse {
  PictureSource source;
  TextureSize size;
  AlphaUse use;
};

/// Only of images that are not opaque.
constexpr Index<NotedAlphaUse> alpha_uses_index{"uses of alpha"};

}  // namespace

void note_use_of_alpha(Build& build, const PictureSource& source, const std::string& name, AlphaUse use) {
  TextureStore store(build);
  const PictureFacts& picture = store.inspect(source).value.facts;
  if (!picture.has_alpha) return;
  const TextureSize size{source.is_file() ? source.path : name, picture.width, picture.height};
  use.reads_alpha |= store.has_stated_usage(source);
  build.graph.put(alpha_uses_index, "", {source, size, std::move(use)});
}

void check_use_of_alpha(Build& build) {
  if (!build.is_whole) return;
  std::map<PictureSource, std::map<std::string, NotedAlphaUse>> uses;
  std::set<PictureSource> read;
  for (const NotedAlphaUse& noted : build.graph.entries(alpha_uses_index)) {
    if (noted.use.is_sure) uses[noted.source].emplace(noted.use.user, noted);
    if (noted.use.reads_alpha) read.insert(noted.source);
  }
  for (const auto& [source, by_user] : uses) {
    const NotedAlphaUse& first = by_user.begin()->second;
    if (!read.contains(source))
      build.diagnostics.validate(first.use.subject, UnreadAlpha{first.size, keys_of(by_user), first.use.is_in_unity});
  }
}

}  // namespace bakewell
