#include "report/preview.h"

#include <fmt/format.h>

#include <cmath>

#include "cli/commands.h"
#include "report/scene_picture.h"

namespace bakewell {
namespace {

constexpr double usual_radius_m = 150;
constexpr double drivers_radius_m = 300;
constexpr int plan_pixels = 1024;
constexpr int windscreen_width_pixels = 1280;
constexpr int windscreen_height_pixels = 720;

std::string picture_of(const Preview& preview, const PreviewOptions& options) {
  if (!options.driver) return draw_scene(preview, {plan_pixels, plan_pixels});
  const auto seat = drivers_seat(preview, *options.driver, options.heading_deg);
  if (!seat) {
    throw UsageError(fmt::format("there is no road or route{}{} around {}. `bakewell report` has a map of them",
                                 options.driver->empty() ? "" : " '" + *options.driver + "'",
                                 options.heading_deg ? " that goes on that heading" : "",
                                 place_text(preview.area.centre())));
  }
  return draw_scene(preview, {windscreen_width_pixels, windscreen_height_pixels, seat});
}

}  // namespace

ExitStatus preview_command(const Options& options) {
  const PreviewOptions& own = options.preview;
  if (!(std::abs(own.around[0]) <= 1e7 && std::abs(own.around[1]) <= 1e7))
    throw UsageError("X and Y are metres, within 10,000 km of the origin");
  Options saving = options;
  if (own.png && !own.png->empty()) {
    if (!options.output.empty()) throw UsageError("name the picture after --png or after --output, not both");
    saving.output = *own.png;
  }
  Options adjusted = options;
  adjusted.output.clear();
  adjusted.runs_checks = false;
  return answer(adjusted, Goal::check, {}, [&](Session& session) {
    const double radius_m = own.radius_m.value_or(own.driver ? drivers_radius_m : usual_radius_m);
    const Preview preview(session.build, Box::around({own.around[0], own.around[1]}, radius_m), !own.driver);
    if (preview.scene.parts.empty()) throw UsageError("there is nothing around " + place_text(preview.area.centre()));
    if (own.png) return save_document(saving, session, "preview.png", picture_of(preview, own));
    return save_document(saving, session, "preview.glb", write_glb(preview.scene, preview.instances));
  });
}

}  // namespace bakewell
