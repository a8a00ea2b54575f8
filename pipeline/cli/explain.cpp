#include <fmt/format.h>

#include <set>

#include "cli/commands.h"
#include "core/groups.h"
#include "core/json.h"
#include "driver/aliases.h"
#include "driver/changes.h"
#include "driver/impact.h"
#include "driver/publishing.h"
#include "driver/references.h"
#include "driver/selection.h"
#include "os/files.h"
#include "report/last_build.h"

// The commands that explain a build without doing one: status, why, impact and graph.

namespace bakewell {
namespace {

std::string dot_text(const std::string& text) {
  return "\"" + printable(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"")) + "\"";
}

Names reasons_for(const Build& build, const Changes& changes, const AssetId& id) {
  Names reasons = changes.of(id).reasons;
  for (std::string& reason : reasons) reason = with_aliases(build, reason);
  return reasons;
}

Json why_json(const Asset& asset, const Names& reasons) {
  Json json{{"version", 1},
            {"asset", asset.subject.asset.text()},
            {"out_of_date", !reasons.empty()},
            {"reasons", reasons},
            {"inputs", texts_of(assets_under(asset))}};
  if (!asset.alias.empty()) json["street"] = asset.alias;
  return json;
}

std::string why_text(const Build& build, const Asset& asset, const Names& reasons) {
  const std::string name = printable(with_alias(asset.subject.asset, asset.alias));
  if (reasons.empty())
    return name + (build.is_publishable(asset.subject.asset) ? " is up to date.\n"
                                                             : " is not published; `bakewell check` says why.\n");
  std::string text = name + " is out of date:\n";
  for (const std::string& reason : reasons) text += "  - " + printable(reason) + "\n";
  return text;
}

class GraphPrinter {
 public:
  /// Unless it has been added.
  void add_node(const Subject& subject, Names sources) {
    if (!ids_.insert(subject.asset).second) return;
    sort_unique(sources);
    nodes_.push_back({{"id", subject.asset.text()},
                      {"file", subject.where.file},
                      {"line", subject.where.line},
                      {"sources", sources}});
    dot_ += "  " + dot_text(subject.asset.text()) + ";\n";
  }

  void add_edge(const AssetId& input, const AssetId& user) {
    edges_.push_back({{"from", input.text()}, {"to", user.text()}});
    dot_ += "  " + dot_text(input.text()) + " -> " + dot_text(user.text()) + ";\n";
  }

  std::string json() const { return json_text({{"version", 1}, {"nodes", nodes_}, {"edges", edges_}}); }
  std::string dot() const { return "digraph bakewell {\n  rankdir=LR;\n" + dot_ + "}\n"; }

 private:
  std::set<AssetId> ids_;
  Json nodes_ = Json::array();
  Json edges_ = Json::array();
  std::string dot_;
};

Options on_kept_graph(Options options) {
  options.can_keep_graph = true;
  return options;
}

}  // namespace

ExitStatus status_command(const Options& options) {
  return report(on_kept_graph(options), Goal::dry_run, [](Session& session, Outcome& outcome) {
    plan_publishing(session, false);
    const Changes changes(session.build);
    // Where a build has run, what is not cached has changed since.
    const bool has_built = session.build.engine.state().get(last_build_key).has_value();
    Names uncompared;
    for (const auto& entry : session.build.assets()) {
      Change change = session.covers(entry.first) ? changes.of(entry.first) : Change{};
      if (change.is_only_uncached && !has_built) {
        uncompared.push_back(entry.first.text());
      } else if (!change.reasons.empty()) {
        outcome.out_of_date.push_back({entry.first, std::move(change.reasons)});
      }
    }
    for (const AssetId& id : changes.abandoned()) {
      if (session.covers(id))
        outcome.out_of_date.push_back({id, {"it is no longer declared, so it is to be withdrawn"}});
    }
    if (!uncompared.empty()) {
      outcome.remarks.push_back(fmt::format(
          "These were built elsewhere, from assets that have not changed, and only a build can compare them: {}.",
          listed(uncompared, 3)));
    } else if (outcome.out_of_date.empty()) {
      outcome.remarks.emplace_back("The output folder is up to date.");
    }
  });
}

ExitStatus why_command(const Options& options) {
  return answer(options, Goal::dry_run, options.targets, [&](Session& session) {
    const Build& build = session.build;
    const std::string& target = options.targets.front();
    const Changes changes(session.build);
    if (const Asset* asset = build.find(AssetId::from_text(target))) {
      const Names reasons = reasons_for(build, changes, asset->subject.asset);
      return options.json() ? json_text(why_json(*asset, reasons)) : why_text(build, *asset, reasons);
    }
    std::string text;
    Json roads = Json::array();
    for (const auto& [id, listed_asset] : build.assets()) {
      if (!has_alias(listed_asset.alias, target)) continue;
      const Asset& asset = *build.find(id);
      const Names reasons = reasons_for(build, changes, id);
      text += why_text(build, asset, reasons);
      roads.push_back(why_json(asset, reasons));
    }
    if (roads.empty())
      throw UsageError(fmt::format("`why` takes a street's name, or one asset's whole id, such as {}",
                                   session.scope.empty() ? "road/mill_lane" : session.scope.begin()->text()));
    return options.json() ? json_text({{"version", 1}, {"street", target}, {"assets", roads}}) : text;
  });
}

ExitStatus impact_command(const Options& options) {
  return answer(on_kept_graph(options), Goal::dry_run, {}, [&](Session& session) {
    const std::string file = project_path(session.build.settings, options.folder, options.targets.front());
    std::set<AssetId> affected = affected_by(session.build, {file});
    affected.merge(References(session.build).users_of(affected));
    const Names touched = texts_of(affected);
    if (touched.empty() && !stamp_of(join_path(session.build.settings.root, file)))
      throw UsageError(fmt::format("there is no file {}", file));
    if (options.json()) return json_text({{"version", 1}, {"file", file}, {"assets", touched}});
    std::string text =
        fmt::format("A change to {} could touch {}.\n", printable(file), counted(touched.size(), "asset"));
    for (const std::string& id : touched) text += "  " + printable(id) + "\n";
    return text;
  });
}

ExitStatus graph_command(const Options& options) {
  return answer(on_kept_graph(options), Goal::dry_run, options.targets, [&](Session& session) {
    GraphPrinter printer;
    for (const auto& [id, asset] : session.build.assets()) {
      if (!session.covers(id)) continue;
      printer.add_node(asset.subject, asset.sources);
      for (const AssetId& input : assets_under(asset)) printer.add_edge(input, id);
    }
    const References references(session.build);
    for (const auto& [user, target] : references.edges_under([&](const AssetId& id) { return session.covers(id); })) {
      for (const ReferenceNode* node : {user, target}) printer.add_node({node->id, {node->file}}, {node->file});
      printer.add_edge(target->id, user->id);
    }
    return options.json() ? printer.json() : printer.dot();
  });
}

}  // namespace bakewell
