#include "assets/asset_kind.h"

#include <algorithm>

namespace bakewell {
namespace {

struct KnownId {
  IdTraits traits;
  const AssetKind* kind = nullptr;
};

const KnownId* find_known(const AssetId& id) {
  static const std::vector<KnownId> known = [] {
    std::vector<KnownId> all;
    for (const AssetKind* kind : all_kinds()) {
      for (const IdTraits& traits : kind->ids()) all.push_back({traits, kind});
    }
    return all;
  }();
  const auto found =
      std::find_if(known.begin(), known.end(), [&](const KnownId& item) { return id.is(item.traits.kind); });
  return found == known.end() ? nullptr : &*found;
}

}  // namespace

std::vector<Section> all_sections() {
  std::vector<Section> sections;
  for (const AssetKind* kind : all_kinds()) append(sections, kind->sections());
  return sections;
}

const IdTraits* traits_of(const AssetId& id) {
  const KnownId* known = find_known(id);
  return known == nullptr ? nullptr : &known->traits;
}

const AssetKind* kind_of(const AssetId& id) {
  const KnownId* known = find_known(id);
  return known == nullptr ? nullptr : known->kind;
}

const AssetKind* kind_for_file(const std::string& path) {
  const auto found = std::find_if(all_kinds().rbegin(), all_kinds().rend(),
                                  [&](const AssetKind* kind) { return !kind->noun_for_file(path).empty(); });
  return found == all_kinds().rend() ? nullptr : *found;
}

}  // namespace bakewell
