#include "report/html.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "assets/asset_kind.h"
#include "core/encoding.h"
#include "diagnostics/rule.h"
#include "report/finding_lists.h"
#include "report/last_build.h"
#include "report/outcome.h"
#include "report/page.h"
#include "report/page_assets.h"
#include "report/presenter.h"
#include "report/scene_picture.h"

namespace bakewell {
namespace {

constexpr size_t most_steps_shown = 2000;
// More pictures than this make a page too heavy to mail.
constexpr size_t most_pictured_errors = 200;
constexpr int place_pixels = 200;
constexpr double pictured_radius_m = 50;

/// A table of counts, whose names set the menu of that id.
std::string tally_table(const char* menu, const char* title, const std::vector<Tally>& tallies) {
  std::string html = fmt::format("<div><table><tr><th>{}<th>Errors<th>Warnings<th>Notes", title);
  for (const Tally& own : tallies) {
    html += fmt::format(R"(<tr><td><button data-menu="{0}" value="{1}">{1}</button><td>{2}<td>{3}<td>{4})", menu,
                        markup_text(own.name), own.errors, own.warnings, own.notes);
  }
  return html + "</table></div>";
}

std::string tally_menu(const char* id, const std::vector<Tally>& tallies) {
  std::string html = fmt::format(R"(<select id="{0}" aria-label="{0}"><option value="">Any {0})", id);
  for (const Tally& own : tallies) html += fmt::format(R"(<option value="{0}">{0})", markup_text(own.name));
  return html + "</select>";
}

/// For each finding, a plan of its place if it is an error that has one, and else nothing.
Names error_pictures(Build& build, const Findings& findings, std::string& remark) {
  std::vector<std::pair<size_t, Vec2>> places;
  for (size_t number = 0; number < findings.size() && build.has_world; ++number) {
    const auto& at = findings[number].at;
    if (at && findings[number].severity == Severity::error) places.emplace_back(number, *at);
  }
  if (places.size() > most_pictured_errors) {
    remark = fmt::format("<p>The first {} errors that have a place are pictured.</p>", most_pictured_errors);
    places.resize(most_pictured_errors);
  }
  Names pictures(findings.size());
  in_parallel(places.size(), [&](size_t i) {
    const Preview preview(build, Box::around(places[i].second, pictured_radius_m), true);
    if (preview.scene.parts.empty()) return;
    const std::string png = draw_scene(preview, {.width = place_pixels, .height = place_pixels, .is_sketch = true});
    pictures[places[i].first] =
        fmt::format(R"(<figure><img alt="{:g} m round {}, from above" src="data:image/png;base64,{}"></figure>)",
                    pictured_radius_m, place_text(places[i].second), to_base64(png));
  });
  return pictures;
}

std::string accepted_section(const Findings& accepted) {
  if (accepted.empty()) return "";
  std::string html = "<table><tr><th>Rule<th>Asset<th>Finding<th>Why it does not count";
  for (const Finding& finding : accepted) {
    html += fmt::format(R"(<tr class="item"><td>{}<td>{}<td>{}<td>{})", finding.rule,
                        markup_text(finding.subject.asset.text()), markup_text(finding.message),
                        markup_text(acceptance_text(finding)));
  }
  return Page::section_html("Accepted", html + "</table>");
}

std::string findings_list(Build& build, const Findings& findings, const Findings& accepted) {
  if (findings.empty() && accepted.empty()) return "<p>Nothing to mend.</p>";
  if (findings.empty())
    return "<p>Nothing new, but the baseline and the waivers hide " + counted(accepted.size(), "finding") + ".</p>";
  std::string html;
  const Names pictures = error_pictures(build, findings, html);
  for (size_t number = 0; number < findings.size(); ++number) {
    const Finding& finding = findings[number];
    const std::string button = finding.at
                                   ? fmt::format(R"( <button data-x="{:.1f}" data-y="{:.1f}">Show on the map</button>)",
                                                 finding.at->x, finding.at->y)
                                   : "";
    html += fmt::format(
        R"(<article id="finding-{}" class="item" data-rule="{}" data-folder="{}" data-severity="{}">{}<b>{}</b> {} <small>{}, {}:{}</small>{}<p>{}</p><p><i>Why it matters:</i> {}</p><p><i>Fix:</i> {}</p></article>)",
        number, finding.rule, markup_text(folder_of_finding(finding)), severity_name(finding.severity),
        pictures[number], finding.rule, markup_text(finding.subject.asset.text()), markup_text(finding.source),
        markup_text(finding.subject.where.file), finding.subject.where.line, button, markup_text(finding.message),
        markup_text(harm_of(finding)), markup_text(finding.fix));
  }
  return html;
}

/// Pin `n` links to the element `finding-n`.
std::string map_svg(const Page& page) {
  const Findings& findings = page.findings;
  const Box& bounds = page.map_bounds;
  if (bounds.empty()) return "";
  std::string svg = page.map;
  for (size_t number = findings.size(); number-- > 0;) {
    const Finding& finding = findings[number];
    if (!finding.at) continue;
    svg += fmt::format(R"(<a href="#finding-{}">{}</a>)", number,
                       titled("path",
                              fmt::format(R"(class="pin" data-severity="{}" d="M{:.1f} {:.1f}h0")",
                                          severity_name(finding.severity), finding.at->x, finding.at->y),
                              finding.rule + ": " + finding.message));
  }
  return fmt::format(
      R"(<svg id="map" viewBox="{:.0f} {:.0f} {:.0f} {:.0f}">{}</svg><p class="legend">Drag to pan, scroll to zoom. Gradient: <b class="g0">gentle</b> <b class="g1">moderate</b> )"
      R"(<b class="g2">over desirable</b> <b class="g3">at the limit</b> Ground: <b class="cut">cut</b> <b class="fill">fill</b> Also: <b class="route">route</b> <b class="refused">refused road</b> <b class="orphan">orphan</b></p>)",
      bounds.low.x, bounds.low.y, bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y, svg);
}

std::string last_build_table(Engine& engine) {
  const auto bytes = engine.state().get(last_build_key);
  if (!bytes) return "<p>Nothing has been built here yet.</p>";
  auto steps = from_bytes<std::vector<RebuiltStep>>(*bytes);
  std::stable_sort(steps.begin(), steps.end(),
                   [](const RebuiltStep& a, const RebuiltStep& b) { return a.step.seconds > b.step.seconds; });
  std::string html = fmt::format("<p>{}, the slowest first.</p><table><tr><th>Asset<th>Step<th>Result<th>ms<th>Why",
                                 counted(steps.size(), "step"));
  steps.resize(std::min(steps.size(), most_steps_shown));
  for (const auto& [step, reason] : steps) {
    html += fmt::format(R"(<tr class="item"><td>{}<td>{}<td>{}<td>{:.1f}<td>{})", markup_text(step.asset.text()),
                        step.step, result_name(step.result), step.seconds * 1000, markup_text(reason));
  }
  return html + "</table>";
}

}  // namespace

std::string report_page(Build& build, const Findings& findings, const Findings& accepted, const Names& remarks) {
  const Outcome outcome{findings};
  const std::vector<Tally> rules = tally_by_rule(findings);
  const std::vector<Tally> folders = tally_by_folder(findings);
  const std::string counts = findings.empty() ? ""
                                              : R"(<div id="counts">)" + tally_table("rule", "Rule", rules) +
                                                    tally_table("folder", "Folder", folders) + "</div>";
  std::string lead;
  for (const std::string& remark : remarks) lead += "<p>" + markup_text(remark) + "</p>";
  Page page(outcome.findings);
  for (const Presenter* kind : kinds_in_role<Presenter>()) kind->add_to_page(build, page);
  return fmt::format(
      R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Bakewell: {0}</title><style>{1}</style>
<header><h1>{0}</h1><span>{2}, {3}</span><input id="search" type="search" placeholder="Search findings and assets" aria-label="Search">
<select id="severity" aria-label="Severity"><option value="">Any severity<option>error<option>warning<option>note</select>{9}</header>
<main>{10}{4}{5}{6}{7}</main>
<script>{8}</script></html>
)",
      markup_text(file_name_of(build.settings.root)), page_style, counted(outcome.count(Severity::error), "error"),
      counted(outcome.count(Severity::warning), "warning"), map_svg(page),
      Page::section_html("Findings", findings_list(build, outcome.findings, accepted)) + accepted_section(accepted),
      page.sections_html(), Page::section_html("Last build", last_build_table(build.engine)), page_script,
      tally_menu("rule", rules) + tally_menu("folder", folders), lead + counts);
}

}  // namespace bakewell
