#include "os/browser.h"

#include <uv.h>

#include <array>

namespace bakewell {

bool open_in_browser(const std::string& address) {
  std::string program = "xdg-open";
  std::string argument = address;
  std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
  uv_process_options_t options{};
  options.file = program.c_str();
  options.args = arguments.data();
  options.flags = UV_PROCESS_DETACHED;
  uv_loop_t loop;
  if (uv_loop_init(&loop) != 0) return false;
  uv_any_handle child{};
  const bool has_started = uv_spawn(&loop, &child.process, &options) == 0;
  uv_close(&child.handle, nullptr);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  return has_started;
}

}  // namespace bakewell
