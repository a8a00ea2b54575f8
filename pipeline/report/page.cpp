#include "report/page.h"

#include <fmt/format.h>

#include "report/markup.h"
#include "report/outcome.h"
#include "report/page_bundle.h"
#include "report/saved_attachments.h"

namespace bakewell {
namespace {

constexpr size_t most_findings_without_script = 200;

// The page loads nothing from elsewhere, whatever a model names.
constexpr const char* content_policy =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src blob: data:; "
    "connect-src 'self' blob: data:; base-uri 'none'; form-action 'none'";

std::string page_round(const std::string& title, const std::string& content) {
  return fmt::format(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{}"><link rel="icon" href="data:,">
<title>Bakewell: {}</title><style>{}</style>
<body><div id="page"></div>{}<script>{}</script></body></html>
)",
                     content_policy, markup_text(title), page_style(), content, page_script());
}

/// No name in it can end the element, as a `<` can stand only in one of its strings.
std::string data_element(const char* id, const std::string& json) {
  return fmt::format(R"(<script type="application/json" id="{}">{}</script>)", id, replace_all(json, "<", "\\u003c"));
}

/// For a mail program's preview.
std::string list_without_script(const Findings& findings) {
  std::string html = "<p>Open this in a browser that runs scripts, to see the models and the map.</p>";
  size_t count = 0;
  for (const Finding& finding : findings) {
    if (!finding.accepted_by.empty() || ++count > most_findings_without_script) continue;
    html += fmt::format(
        "<p><b>{}: {}</b><br>{}<br>{}</p>", severity_name(finding.severity), markup_text(subject_text(finding)),
        markup_text(finding.plain_message.empty() ? finding.message : finding.plain_message), markup_text(finding.fix));
  }
  return fmt::format("<noscript>{}<p>It has {} in all.</p></noscript>", html, counted(count, "finding"));
}

}  // namespace

std::string live_page(const std::string& title) { return page_round(title, ""); }

std::string saved_page(const std::string& title, const Catalogue& catalogue, const Findings& findings, Engine& engine) {
  return page_round(title, list_without_script(findings) + data_element("catalogue", catalogue.changes_since(0)) +
                               data_element("attachments", saved_attachments(catalogue, findings, engine)));
}

}  // namespace bakewell
