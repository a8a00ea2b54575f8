#include <cmath>

#include "assets/asset_kind.h"
#include "cli/commands.h"
#include "formats/glb_writer.h"
#include "report/preview.h"

namespace bakewell {

ExitStatus preview_command(const Options& options) {
  Options adjusted = options;
  adjusted.output.clear();
  adjusted.runs_checks = false;
  return answer(adjusted, Goal::check, {}, [&](Session& session) {
    if (!(std::abs(adjusted.around[0]) <= 1e7 && std::abs(adjusted.around[1]) <= 1e7))
      throw UsageError("X and Y are metres, within 10,000 km of the origin");
    Preview preview{Box::around({adjusted.around[0], adjusted.around[1]}, adjusted.radius_m)};
    for (const AssetKind* kind : all_kinds()) kind->add_to_preview(session.build, preview);
    if (preview.scene.parts.empty()) throw UsageError("there is nothing around " + place_text(preview.area.centre()));
    return save_document(options, session, "preview.glb", write_glb(preview.scene));
  });
}

}  // namespace bakewell
