#include <fmt/format.h>

#include "assets/asset.h"
#include "core/paths.h"
#include "diagnostics/pattern_wording.h"
#include "diagnostics/rule.h"
#include "kinds/package/facts.h"

namespace bakewell::asset_name {

constexpr ConventionKey name_key{.key = "name",
                                 .form = ConventionKey::Form::regular_expression,
                                 .example = "'SM_[A-Z][A-Za-z0-9_]*'",
                                 .meaning = "a regular expression for the whole name of its file, less the extension"};

void check_name(const std::string& path, const std::optional<Convention>& wanted, const char* fix,
                RuleContext& context) {
  if (!wanted) return;
  const std::string name = without_extension(file_name_of(path));
  if (wanted->matches(name)) return;
  const std::string& pattern = wanted->words.front();
  const std::string opening = fmt::format("Its file is called '{}', which does not match {}.", name, pattern);
  Finding& finding = context.report_breach(*wanted, opening, fix).naming({name});
  const auto words = pattern_in_words(pattern);
  finding.plain_message = fmt::format("Its file is called '{}', and {}.{}", name,
                                      words ? "its name should be " + *words : "that is not how this project names it",
                                      finding.message.substr(opening.size()));
}

void check_source(const SourceName& source, RuleContext& context) {
  check_name(source.path, context.convention(name_key), "", context);
}

void check_package(const PackageFacts& facts, RuleContext& context) {
  // The editor names these itself.
  const Package& package = facts.package;
  if (facts.is_external || !package.redirects_to.empty() || package.class_name == "MapBuildDataRegistry") return;
  check_name(facts.path, context.convention(name_key, package.class_name),
             "Rename it in the editor, which mends whatever refers to it.", context);
}

const Rule rule({.id = "asset-name",
                 .severity = Severity::error,
                 .finds = "A mesh, clip, texture or package whose file is not named as a convention says.",
                 .harm = "People and tools find assets by their names.",
                 .fix = "Rename the file, and anything that refers to it.",
                 .conventions = {name_key}},
                check_source, check_package);

}  // namespace bakewell::asset_name
