#include <fmt/format.h>

#include <algorithm>

#include "assets/asset_kind.h"
#include "assets/reference_graph.h"
#include "cli/commands.h"
#include "core/json.h"
#include "driver/declarations.h"

namespace bakewell {
namespace {

constexpr size_t most_parts_printed = 20;

/// The file that the user means by a path, an id, or a name as the engine has it.
std::string file_to_cost(const Project& project, const Options& options) {
  const std::string& target = options.targets.front();
  const std::string path = project_path(project, options.folder, target);
  Names ids;
  const Declarations declarations(project);
  for (const Declaration& declaration : declarations.all()) {
    const auto& [id, where] = declaration.inputs.subject;
    const Names& sources = declaration.inputs.sources;
    ids.push_back(id.text());
    // A game's own file is declared by being there, and any other asset at a line of a manifest.
    const std::string& file = where.line == 0 || sources.empty() ? where.file : sources.front();
    if (target == id.text() || target == "/" + id.name() || path == file) return file;
  }
  throw UsageError(fmt::format("there is no asset or file '{}'.{} `bakewell graph` lists the assets", target,
                               did_you_mean(target, ids)));
}

Names doubts_on(const MemoryCost& cost) {
  Names remarks;
  int64_t rough_bytes = 0;
  for (const MemoryPart& part : cost.parts) rough_bytes += part.weight.is_rough ? part.weight.bytes : 0;
  if (rough_bytes > 0)
    remarks.push_back(fmt::format("Of that, {} is only a guess from the sizes of files.", size_text(rough_bytes)));
  if (!cost.unread_files.empty())
    remarks.push_back("These were not read, and may take or load far more: " + listed(cost.unread_files, 5) + ".");
  if (!cost.missing.empty()) remarks.push_back("Not counted, as they are missing: " + listed(cost.missing, 5) + ".");
  if (cost.unseen_count > 0)
    remarks.push_back(fmt::format("Not counted: {} in the engine, or in packages that are not on disk.",
                                  counted(cost.unseen_count, "asset")));
  if (cost.later_count > 0)
    remarks.push_back(fmt::format("Not counted: {} that it may load later, through soft references or scripts.",
                                  counted(cost.later_count, "file")));
  return remarks;
}

std::string cost_json(const std::string& file, const MemoryCost& cost) {
  Json parts = Json::array();
  for (const auto& [id, part_file, weight] : cost.parts) {
    parts.push_back({{"asset", id.text()},
                     {"file", part_file},
                     {"bytes", weight.bytes},
                     {"basis", weight.basis},
                     {"is_rough", weight.is_rough}});
  }
  return json_text({{"version", 1},
                    {"asset", cost.id.text()},
                    {"file", file},
                    {"bytes", cost.bytes},
                    {"budget", cost.budget_bytes ? Json(*cost.budget_bytes) : Json()},
                    {"parts", parts},
                    {"remarks", doubts_on(cost)}});
}

std::string cost_text(const MemoryCost& cost) {
  std::string text;
  int64_t rest_bytes = cost.bytes;
  for (size_t i = 0; i < std::min(cost.parts.size(), most_parts_printed); ++i) {
    const Weight& weight = cost.parts[i].weight;
    text += fmt::format("{:>10}  {}  ({})\n", size_text(weight.bytes), printable(cost.parts[i].file), weight.basis);
    rest_bytes -= weight.bytes;
  }
  if (cost.parts.size() > most_parts_printed)
    text += fmt::format("{:>10}  {}, which `--format json` lists\n", size_text(rest_bytes),
                        counted(cost.parts.size() - most_parts_printed, "more file"));
  text += fmt::format("{} takes about {} of memory, with all that it loads.", printable(cost.id.text()),
                      size_text(cost.bytes));
  if (cost.budget_bytes)
    text += fmt::format(" That is {} its budget of {}.", cost.bytes > *cost.budget_bytes ? "over" : "within",
                        size_text(*cost.budget_bytes));
  text += "\n";
  for (const std::string& remark : doubts_on(cost)) text += printable(remark) + "\n";
  return text;
}

}  // namespace

ExitStatus cost_command(const Options& options) {
  Options adjusted = options;
  // It needs no asset to be built.
  adjusted.files = Names{};
  adjusted.runs_checks = false;
  return answer(adjusted, Goal::check, {}, [&](Session& session) {
    Build& build = session.build;
    const std::string file = file_to_cost(build.project(), options);
    std::optional<MemoryCost> cost;
    build.graph.update_one({"cost"}, "",
                           [&] { cost = kinds_in_role<ReferenceSource>().front()->cost_of(build, file); });
    if (!cost)
      throw UsageError(
          fmt::format("{} is no file of a game under `unreal`, `unity` or `godot`, so it has no import "
                      "settings to go by",
                      file));
    return options.json() ? cost_json(file, *cost) : cost_text(*cost);
  });
}

}  // namespace bakewell
