#include "kinds/cell/heat_map.h"

#include <fmt/format.h>

#include <algorithm>

namespace bakewell {
namespace {

constexpr PageSection heat_section{
    .place = 15,
    .title = "Budgets by place",
    .lead =
        "<p>Each square is a cell, with all the cells that are streamed in while a player is in it. The darker it "
        "is, the more that costs. A red one is over its budget. Point at one for its figures.</p>"};

constexpr std::array heat_titles{"Triangles", "Draws", "Memory"};
constexpr size_t memory_measure = 2;

int64_t figure_of(const HeatedCell& cell, size_t measure) {
  const StreamingLoad& load = cell.facts.load;
  return std::array{load.triangles, load.draws, load.bytes}[measure];
}

std::string figure_text(int64_t figure, size_t measure) {
  return measure == memory_measure ? size_text(figure) : std::to_string(figure);
}

std::string heat_map(const std::vector<HeatedCell>& cells, size_t measure) {
  Box all;
  int64_t least = figure_of(cells.front(), measure);
  int64_t most = least;
  for (const HeatedCell& cell : cells) {
    all.add(cell.facts.bounds);
    least = std::min(least, figure_of(cell, measure));
    most = std::max(most, figure_of(cell, measure));
  }
  std::string squares;
  size_t over_count = 0;
  for (const HeatedCell& cell : cells) {
    const int64_t figure = figure_of(cell, measure);
    const std::optional<int64_t>& budget = cell.budgets[measure];
    const bool is_over = budget && figure > *budget;
    over_count += size_t{is_over};
    const double heat = static_cast<double>(figure - least) / static_cast<double>(std::max<int64_t>(1, most - least));
    const std::string title = cell.id.text() + ": " + figure_text(figure, measure) +
                              (budget ? ", against a budget of " + figure_text(*budget, measure) : "");
    squares += titled("rect",
                      fmt::format(R"({} fill-opacity="{:.2f}"{})", rectangle_attributes(cell.facts.bounds),
                                  mix(0.15, 1, heat), is_over ? R"( class="over")" : ""),
                      title);
  }
  const std::string verdict = over_count == 0 ? "" : fmt::format(". Over budget: {}", counted(over_count, "cell"));
  return fmt::format(
      R"(<figure class="heat"><svg viewBox="{:.0f} {:.0f} {:.0f} {:.0f}">{}</svg><figcaption><b>{}</b>: from {} to {}{}</figcaption></figure>)",
      all.low.x, all.low.y, all.high.x - all.low.x, all.high.y - all.low.y, squares, heat_titles[measure],
      figure_text(least, measure), figure_text(most, measure), verdict);
}

}  // namespace

void add_heat_maps(const std::vector<HeatedCell>& cells, Page& page) {
  if (cells.empty()) return;
  std::string html;
  for (size_t measure = 0; measure < heat_titles.size(); ++measure) html += heat_map(cells, measure);
  page.add(heat_section, html);
}

}  // namespace bakewell
