#include <fmt/format.h>

#include <set>

#include "cli/commands.h"
#include "core/groups.h"
#include "core/json.h"
#include "driver/changes.h"
#include "driver/impact.h"
#include "driver/publishing.h"
#include "driver/selection.h"
#include "os/files.h"

// The commands that explain a build without doing one: status, why, impact and graph.

namespace bakewell {
namespace {

std::string dot_text(const std::string& text) {
  return "\"" + printable(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"")) + "\"";
}

}  // namespace

ExitStatus status_command(const Options& options) {
  return report(options, Goal::dry_run, [](Session& session, Outcome& outcome) {
    plan_publishing(session, false);
    const Changes changes(session.build);
    for (const auto& entry : session.build.assets()) {
      Change change = session.covers(entry.first) ? changes.of(entry.first) : Change{};
      if (!change.reasons.empty()) outcome.out_of_date.push_back({entry.first, std::move(change.reasons)});
    }
    for (const AssetId& id : changes.abandoned()) {
      if (session.covers(id))
        outcome.out_of_date.push_back({id, {"it is no longer declared, so it is to be withdrawn"}});
    }
    if (outcome.out_of_date.empty()) outcome.remarks.emplace_back("The output folder is up to date.");
  });
}

ExitStatus why_command(const Options& options) {
  return answer(options, Goal::dry_run, options.targets, [&](Session& session) {
    const AssetId id = AssetId::from_text(options.targets.front());
    if (!session.build.assets().contains(id))
      throw UsageError(fmt::format("`why` takes one asset's whole id, such as {}",
                                   session.scope.empty() ? "road/mill_lane" : session.scope.begin()->text()));
    const Asset& asset = session.build.assets().at(id);
    const Names reasons = Changes(session.build).of(id).reasons;
    if (options.json())
      return json_text({{"version", 1},
                        {"asset", id.text()},
                        {"out_of_date", !reasons.empty()},
                        {"reasons", reasons},
                        {"inputs", texts_of(assets_under(asset))}});
    if (reasons.empty())
      return printable(id.text()) + (session.build.is_publishable(id)
                                         ? " is up to date.\n"
                                         : " is not published; `bakewell check` says why.\n");
    std::string text = printable(id.text()) + " is out of date:\n";
    for (const std::string& reason : reasons) text += "  - " + printable(reason) + "\n";
    return text;
  });
}

ExitStatus impact_command(const Options& options) {
  return answer(options, Goal::dry_run, {}, [&](Session& session) {
    const std::string file = project_path(session.build.project, options.folder, options.targets.front());
    const Names touched = texts_of(affected_by(session.build, {file}));
    if (touched.empty() && !stamp_of(join_path(session.build.project.root, file)))
      throw UsageError(fmt::format("there is no file {}", file));
    if (options.json()) return json_text({{"version", 1}, {"file", file}, {"assets", touched}});
    std::string text =
        fmt::format("A change to {} could touch {}.\n", printable(file), counted(touched.size(), "asset"));
    for (const std::string& id : touched) text += "  " + printable(id) + "\n";
    return text;
  });
}

ExitStatus graph_command(const Options& options) {
  return answer(options, Goal::dry_run, options.targets, [&](Session& session) {
    Json nodes = Json::array();
    Json edges = Json::array();
    std::string dot = "digraph bakewell {\n  rankdir=LR;\n";
    for (const auto& entry : session.build.assets()) {
      if (!session.covers(entry.first)) continue;
      const std::string& id = entry.first.text();
      const Asset& asset = entry.second;
      Names sources = asset.sources;
      sort_unique(sources);
      nodes.push_back(
          {{"id", id}, {"file", asset.subject.where.file}, {"line", asset.subject.where.line}, {"sources", sources}});
      dot += "  " + dot_text(id) + ";\n";
      for (const std::string& input : texts_of(assets_under(asset))) {
        edges.push_back({{"from", input}, {"to", id}});
        dot += "  " + dot_text(input) + " -> " + dot_text(id) + ";\n";
      }
    }
    return options.json() ? json_text({{"version", 1}, {"nodes", nodes}, {"edges", edges}}) : dot + "}\n";
  });
}

}  // namespace bakewell
