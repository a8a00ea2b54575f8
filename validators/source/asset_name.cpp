#include <fmt/format.h>

#include "assets/asset.h"
#include "core/paths.h"
#include "validators/rule.h"

namespace bakewell::asset_name {

constexpr ConventionKey name_key{.key = "name",
                                 .form = ConventionKey::Form::regular_expression,
                                 .example = "'SM_[A-Z][A-Za-z0-9_]*'",
                                 .meaning = "a regular expression for the whole name of its file, less the extension"};

void check(const SourceName& source, RuleContext& context) {
  const auto wanted = context.convention(name_key);
  const std::string name = without_extension(file_name_of(source.path));
  if (!wanted || wanted->matches(name)) return;
  context
      .report_breach(*wanted,
                     fmt::format("Its file is called '{}', which does not match {}.", name, wanted->words.front()))
      .naming({name});
}

const Rule rule({.id = "asset-name",
                 .severity = Severity::error,
                 .finds = "A mesh, clip or texture whose file is not named as a convention says.",
                 .harm = "People and tools find assets by their names.",
                 .fix = "Rename the file, and anything that refers to it.",
                 .conventions = {name_key}},
                check);

}  // namespace bakewell::asset_name
