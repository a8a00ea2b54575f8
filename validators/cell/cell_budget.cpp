#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rule.h"
#include "kinds/cell/facts.h"

namespace bakewell::cell_budget {

constexpr ConventionKey most_triangles{.key = "triangles",
                                       .form = ConventionKey::Form::whole_number,
                                       .example = "2000000",
                                       .meaning = "the most triangles of a cell and those in streaming range of it",
                                       .range = {1, 1e9}};
constexpr ConventionKey most_draws{.key = "draws",
                                   .form = ConventionKey::Form::whole_number,
                                   .example = "500",
                                   .meaning = "the most draw calls of a cell and those in streaming range of it",
                                   .range = {1, 1e9}};
constexpr ConventionKey most_memory{.key = "memory",
                                    .form = ConventionKey::Form::size,
                                    .example = "256M",
                                    .meaning = "the most memory of a cell and those in streaming range of it"};

constexpr size_t shares_named = 3;

using FigureText = std::string (*)(int64_t);

void check_figure(const CellLoad& cell, const ConventionKey& key, int64_t figure,
                  const std::map<std::string, int64_t>& shares, FigureText text, RuleContext& context) {
  const auto budget = context.convention(key);
  if (!budget || static_cast<double>(figure) <= budget->numbers[0]) return;
  std::vector<std::pair<std::string, int64_t>> ranked(shares.begin(), shares.end());
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  ranked.resize(std::min(ranked.size(), shares_named));
  Names largest;
  for (const auto& [name, share] : ranked) largest.push_back(fmt::format("{} ({})", name, text(share)));
  const std::string message =
      fmt::format("With the {} within {:g} m of it, it takes up to {}, and the budget is {}. The most goes on {}.",
                  counted(static_cast<size_t>(cell.load.cells - 1), "other cell"), cell.range_m, text(figure),
                  text(static_cast<int64_t>(budget->numbers[0])), listed(largest));
  Finding& finding = context.report_breach(*budget, message);
  finding.naming({key.key}).measuring(key.key, static_cast<double>(figure));
  finding.at = cell.bounds.centre();
}

void check(const CellLoad& cell, RuleContext& context) {
  const StreamingLoad& load = cell.load;
  const FigureText triangles = [](int64_t count) { return counted(static_cast<size_t>(count), "triangle"); };
  const FigureText draws = [](int64_t count) { return counted(static_cast<size_t>(count), "draw"); };
  check_figure(cell, most_triangles, load.triangles, load.triangles_of, triangles, context);
  check_figure(cell, most_draws, load.draws, load.draws_of, draws, context);
  check_figure(cell, most_memory, load.bytes, load.bytes_of, size_text, context);
}

const Rule rule({.id = "cell-budget",
                 .severity = Severity::error,
                 .finds = "A cell that has more triangles, draws or memory than a convention allows, with the cells "
                          "that are streamed in while a player is in it. It is still published.",
                 .harm = "The frame rate drops there, or the smallest machine runs out of memory.",
                 .fix = "Thin out the props there, give their meshes `lods`, or lower `range` under `engine: cells`. "
                        "`bakewell report` has a heat map.",
                 .conventions = {most_triangles, most_draws, most_memory},
                 .withdraws_asset = false,
                 .depends_on_command = true},
                check);

}  // namespace bakewell::cell_budget
