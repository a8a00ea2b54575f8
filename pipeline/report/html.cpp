#include "report/html.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/encoding.h"
#include "formats/png_writer.h"
#include "report/page_assets.h"
#include "steps/last_build.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

constexpr size_t most_steps_shown = 2000;

std::string findings_list(const Findings& findings) {
  std::string html = findings.empty() ? "<p>Nothing to mend.</p>" : "";
  for (size_t number = 0; number < findings.size(); ++number) {
    const Finding& finding = findings[number];
    const std::string button = finding.at
                                   ? fmt::format(R"( <button data-x="{:.1f}" data-y="{:.1f}">Show on the map</button>)",
                                                 finding.at->x, finding.at->y)
                                   : "";
    html += fmt::format(
        R"(<article id="finding-{}" class="item" data-severity="{}"><b>{}</b> {} <small>{}:{}</small>{}<p>{}</p><p><i>Why it matters:</i> {}</p><p><i>Fix:</i> {}</p></article>)",
        number, severity_name(finding.severity), finding.rule, markup_text(finding.subject.asset),
        markup_text(finding.subject.where.file), finding.subject.where.line, button, markup_text(finding.message),
        markup_text(all_rules().at(finding.rule)->harm), markup_text(finding.fix));
  }
  return html;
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
    html += fmt::format(R"(<tr class="item"><td>{}<td>{}<td>{}<td>{:.1f}<td>{})", markup_text(step.asset), step.step,
                        result_name(step.result), step.seconds * 1000, markup_text(reason));
  }
  return html + "</table>";
}

}  // namespace

std::string picture_uri(int width, const std::vector<double>& shades) {
  HeightImage image{width, count_of(shades) / width};
  // Few shades pack small.
  for (const double shade : shades)
    image.samples.push_back(static_cast<uint16_t>(std::lround(std::clamp(shade, 0.0, 1.0) * 63) * 1024));
  return "data:image/png;base64," + to_base64(write_png(image));
}

std::string report_page(Session& session) {
  const Outcome outcome{session.build.verdict.findings()};
  const auto section = [](const char* title, const std::string& body) {
    return body.empty() ? "" : fmt::format("<h2>{}</h2>\n{}\n", title, body);
  };
  return fmt::format(
      R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Bakewell: {0}</title><style>{1}</style>
<header><h1>{0}</h1><span>{2}, {3}</span><input id="search" type="search" placeholder="Search findings and assets" aria-label="Search">
<select id="severity" aria-label="Severity"><option value="">Any severity<option>error<option>warning<option>note</select></header>
<main>{4}{5}{6}{7}{8}{9}</main>
<script>{10}</script></html>
)",
      markup_text(file_name_of(session.build.project.root)), page_style,
      counted(outcome.count(Severity::error), "error"), counted(outcome.count(Severity::warning), "warning"),
      map_svg(session, outcome.findings), section("Findings", findings_list(outcome.findings)),
      section("Characters", character_grids(session)), section("Meshes", mesh_gallery(session, outcome.findings)),
      section("Long sections", long_sections(session)), section("Last build", last_build_table(session.build.engine)),
      page_script);
}

}  // namespace bakewell
