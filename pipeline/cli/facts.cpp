#include <algorithm>

#include "cli/commands.h"
#include "driver/aliases.h"
#include "driver/asset_facts.h"
#include "driver/impact.h"
#include "driver/selection.h"

namespace bakewell {

ExitStatus facts_command(const Options& options) {
  Options adjusted = options;
  adjusted.runs_checks = false;
  return answer(adjusted, Goal::check, options.targets, [&](Session& session) {
    const std::set<AssetId> affected = affected_by(session.build, session.files);
    std::vector<const Asset*> assets;
    for (const auto& entry : session.build.assets()) {
      const AssetId& id = entry.first;
      const auto names_it = [&](const std::string& target) {
        return names_asset(target, id) || has_alias(entry.second.alias, target);
      };
      const auto holds_it = [&](const std::string& folder) {
        return session.covers(id) && !entry.second.sources.empty() &&
               lies_in(session.build.project(), entry.second.sources.front(), folder);
      };
      if (session.whole || affected.contains(id) ||
          std::any_of(session.folders.begin(), session.folders.end(), holds_it) ||
          std::any_of(options.targets.begin(), options.targets.end(), names_it))
        assets.push_back(session.build.find(id));
    }
    // Some facts are found only now.
    Names texts(assets.size());
    in_parallel(assets.size(), [&](size_t number) { texts[number] = facts_text(session.build, *assets[number]); });
    return facts_document(texts);
  });
}

}  // namespace bakewell
