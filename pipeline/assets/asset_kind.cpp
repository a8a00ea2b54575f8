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

const std::vector<IdTraits>& all_id_traits() {
  static const std::vector<IdTraits> traits = [] {
    std::vector<IdTraits> all;
    for (const AssetKind* kind : all_kinds()) append(all, kind->ids());
    return all;
  }();
  return traits;
}

const std::vector<SourceFormat>& all_source_formats() {
  static const std::vector<SourceFormat> formats = [] {
    std::vector<SourceFormat> all;
    for (const AssetKind* kind : all_kinds()) {
      if (const auto format = kind->source_format()) all.push_back(*format);
    }
    return all;
  }();
  return formats;
}

const SourceFormat* format_of_file(const std::string& path) {
  const std::vector<SourceFormat>& formats = all_source_formats();
  const auto found = std::find_if(formats.rbegin(), formats.rend(), [&](const SourceFormat& format) {
    return format.matches(path) && (format.declared_folder == nullptr || !format.declared_folder(path).empty());
  });
  return found == formats.rend() ? nullptr : &*found;
}

SourceFormat::Reach reach_of_file(const std::string& path) {
  for (const SourceFormat& format : all_source_formats()) {
    if (format.matches(path)) return format.reach;
  }
  return SourceFormat::Reach::anything;
}

}  // namespace bakewell
