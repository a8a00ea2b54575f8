#include "cli/commands.h"
#include "steps/changes.h"
#include "validators/bakes/rules.h"

namespace bakewell {

ExitStatus check_command(const Options& options) {
  return report(options, Goal::check, [](Session& session, Outcome&) {
    const Changes changes(session.build, session.world);
    for (const auto& [id, asset] : session.build.assets) {
      const bool on_the_ground = id.starts_with("road/") || id.starts_with("route/") || id.starts_with("placement/") ||
                                 id.starts_with("bake/");
      const Change change = on_the_ground ? changes.of(id) : Change{};
      if (change.ground_moved)
        session.build.verdict.add_harmless(report_stale(asset.subject, listed(change.reasons, 4), change.at, false));
    }
  });
}

}  // namespace bakewell
