#include "report/progress_bar.h"

#include <fmt/format.h>

#include <memory>
#include <mutex>

#include "os/clock.h"
#include "os/console.h"
#include "os/system.h"

namespace bakewell {

Progress progress_bar() {
  static constexpr size_t width = 30;
  constexpr int64_t redraw_ns = 50'000'000;
  if (!diagnostics_are_terminal() || environment_value("TERM") == "dumb") return {};
  struct Drawn {
    std::mutex mutex;
    int64_t at_ns = 0;
  };
  return [drawn = std::make_shared<Drawn>()](const std::string& phase, size_t done, size_t total) {
    const std::lock_guard lock(drawn->mutex);
    if (done == total) return print_diagnostic("\r\x1B[K");
    if (wall_clock_ns() - drawn->at_ns < redraw_ns) return;
    drawn->at_ns = wall_clock_ns();
    print_diagnostic(fmt::format("\r\x1B[K{:<20} [{:<{}}] {}/{}", phase, std::string(width * done / total, '#'), width,
                                 done, total));
  };
}

}  // namespace bakewell
