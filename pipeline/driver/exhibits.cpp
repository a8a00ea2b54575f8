#include "driver/exhibits.h"

#include "core/groups.h"
#include "driver/selection.h"
#include "os/files.h"
#include "report/presenter.h"

namespace bakewell {
namespace {

constexpr UnitKind later_exhibit_unit{"later exhibit"};
/// It does nothing. It is stale for just the assets of which the page has not been told.
constexpr UnitKind untold_unit{"untold exhibit"};
constexpr Index<std::string> bookmark_input{"bookmark of the page"};

const Presenter* presenter_of(const AssetId& id) { return dynamic_cast<const Presenter*>(kind_of(id)); }

}  // namespace

void follow_exhibits(Graph& graph) {
  graph.follow(later_exhibits_index, later_exhibit_unit);
  graph.follow(exhibits_index, untold_unit);
}

void put_exhibit(Build& build, const Asset& asset) {
  const AssetId& id = asset.subject.asset;
  ExhibitWriter writer(id);
  // One that another kind finds inside a model has no source of its own.
  writer.fields["file"] = asset.sources.empty() ? asset.subject.where.file : asset.sources.front();
  if (!asset.alias.empty()) writer.fields["alias"] = asset.alias;
  if (const AssetIds used = assets_under(asset); !used.empty()) writer.fields["uses"] = texts_of(used);
  if (asset.product && !asset.product->bounds.empty()) writer.fields["bounds"] = box_json(asset.product->bounds);
  if (const Presenter* presenter = presenter_of(id)) presenter->exhibit(build, asset, writer);
  std::move(writer).put(build);
}

void update_exhibits(Build& build) {
  for (const AssetKind* kind : all_kinds()) {
    const auto* presenter = dynamic_cast<const Presenter*>(kind);
    if (presenter == nullptr) continue;
    const std::string name = "exhibits of " + std::string(kind->ids().front().kind.word());
    build.graph.update_one({name.c_str()}, "", [&] { presenter->exhibit_rest(build); });
  }
  build.update(later_exhibit_unit, "Drawing the map", [&](const std::string& text) {
    const AssetId id = AssetId::from_text(text);
    const auto entry = build.graph.first(later_exhibits_index, text);
    if (!entry) return;
    ExhibitWriter writer(id);
    presenter_of(id)->exhibit_later(build, id, *entry, writer);
    std::move(writer).put(build);
  });
}

std::string collect_exhibits(Build& build, const std::string& bookmark, PageNews& news) {
  Graph& graph = build.graph;
  news.has_every_exhibit = bookmark.empty() || graph.first(bookmark_input) != bookmark;
  const Names ids = news.has_every_exhibit ? graph.keys_in(exhibits_index) : graph.stale_keys(untold_unit);
  for (const std::string& id : ids) {
    std::vector<const Exhibit*>& exhibits = news.exhibits[id];
    for (const Kept<Exhibit>& kept : graph.entries(exhibits_index, id))
      exhibits.push_back(&build.engine.values()[kept]);
  }
  graph.update(untold_unit, [](const std::string&) {});
  std::string next = unique_token();
  graph.set_input(bookmark_input, next);
  return next;
}

}  // namespace bakewell
