#include "kinds/character/level_sync.h"

#include <algorithm>

#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

struct SyncedPart {
  std::vector<int> map;
  int levels = 0;

  int asked_at(int sync_level) const { return std::max(0, sync_level < count_of(map) ? map[sync_level] : sync_level); }
  int shown_at(int sync_level) const { return std::min(asked_at(sync_level), levels - 1); }
  bool changes_at(int sync_level) const { return shown_at(sync_level) != shown_at(sync_level - 1); }
  bool runs_out_at(int sync_level) const { return asked_at(sync_level) >= levels; }
};

/// The first at which one of the two moves on while the other has no level left.
std::optional<SyncGap> first_gap(const SyncedPart& body, const SyncedPart& outfit, int sync_levels) {
  for (int level = 1; level < sync_levels; ++level) {
    if (body.changes_at(level) && (outfit.runs_out_at(level) || outfit.levels == 1))
      return SyncGap{level, body.asked_at(level), outfit.asked_at(level), body.levels};
    if (outfit.changes_at(level) && body.runs_out_at(level))
      return SyncGap{level, body.asked_at(level), outfit.asked_at(level), body.levels};
  }
  return std::nullopt;
}

/// The finest of the outfit's levels that is shown with each of the body's.
std::vector<int> map_by_body_level(const SyncedPart& body, const SyncedPart& outfit, int sync_levels, int body_levels) {
  std::vector<int> map(body_levels, outfit.levels - 1);
  for (int level = 0; level < sync_levels; ++level) {
    int& own = map[body.shown_at(level)];
    own = std::min(own, outfit.shown_at(level));
  }
  return map;
}

}  // namespace

void apply_level_sync(const SyncSpec& sync, CharacterFacts& character) {
  const SyncedPart body{sync.body_map, count_of(character.body.levels)};
  int most_of_any = body.levels;
  for (const auto& outfit : character.outfits)
    most_of_any = std::max(most_of_any, outfit.chain ? count_of(outfit.chain->levels) : 0);
  const int sync_levels = std::min(sync.levels > 0 ? sync.levels : most_of_any, most_levels);
  const int pin = std::min(sync.forced_level.value_or(-1), sync_levels - 1);
  if (pin >= 0) character.spec.forced_lod = body.shown_at(pin);

  int levels_shown = 1;
  for (int level = 0; level < sync_levels; ++level) levels_shown = std::max(levels_shown, body.shown_at(level) + 1);
  character.body.levels.resize(levels_shown);

  for (size_t number = 0; number < character.outfits.size(); ++number) {
    const auto& chain = character.outfits[number].chain;
    if (!chain) continue;
    OutfitSpec& spec = character.spec.outfits[number];
    const SyncedPart outfit{spec.lod_map, count_of(chain->levels)};
    spec.lod_map = map_by_body_level(body, outfit, sync_levels, levels_shown);
    spec.gap = first_gap(body, outfit, sync_levels);
    if (pin >= 0) spec.lod_map[body.shown_at(pin)] = spec.gap ? outfit.asked_at(pin) : outfit.shown_at(pin);
  }
}

}  // namespace bakewell
