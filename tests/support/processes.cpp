#include "tests/support/processes.h"

#include <fmt/format.h>
#include <uv.h>

#include "os/clock.h"
#include "os/files.h"
#include "os/system.h"
#include "tests/support/testing.h"

namespace bakewell {

Background start_bakewell(const Scratch& project, Names arguments, const std::string& log_name) {
  arguments.insert(arguments.begin(), {own_program("bakewell"), "-C", project.root()});
  return {arguments, project.path("." + log_name)};
}

bool eventually(const std::function<bool()>& holds) {
  for (const int64_t start_ns = steady_clock_ns(); seconds_since(start_ns) < 60; sleep_for(0.01)) {
    if (holds()) return true;
  }
  return false;
}

/// Its loop is never run, so nothing is accepted.
struct SilentPort::Listener {
  uv_loop_t loop{};
  uv_any_handle socket{};
};

SilentPort::SilentPort() : listener_(std::make_unique<Listener>()) {
  uv_any_handle& own = listener_->socket;
  uv_loop_init(&listener_->loop);
  uv_tcp_init(&listener_->loop, &own.tcp);
  sockaddr_in address{};
  uv_ip4_addr("127.0.0.1", 0, &address);
  REQUIRE(uv_tcp_bind(&own.tcp, reinterpret_cast<sockaddr*>(&address), 0) == 0);
  REQUIRE(uv_listen(&own.stream, SOMAXCONN, [](uv_stream_t* /*socket*/, int /*status*/) {}) == 0);
  int size = sizeof address;
  uv_tcp_getsockname(&own.tcp, reinterpret_cast<sockaddr*>(&address), &size);
  number_ = ntohs(address.sin_port);
}

SilentPort::~SilentPort() {
  uv_close(&listener_->socket.handle, nullptr);
  uv_run(&listener_->loop, UV_RUN_DEFAULT);
  uv_loop_close(&listener_->loop);
}

Nginx::Nginx() : port_(SilentPort().number()) {
  folder_.write("passwords", "farm:{PLAIN}hunter2\n");
  folder_.write("nginx.conf", fmt::format(R"(daemon off; master_process off; pid nginx.pid;
events {{}}
http {{
  access_log access.log;
  split_clients $request_id $mood {{ 3% busy; 3% broken; 3% rude; * well; }}
  client_body_temp_path body; proxy_temp_path body; fastcgi_temp_path body; uwsgi_temp_path body; scgi_temp_path body;
  server {{
    listen 127.0.0.1:{};
    root www;
    dav_methods PUT; create_full_put_path on; client_max_body_size 2G;
    location /guarded/ {{ limit_except GET {{ auth_basic cache; auth_basic_user_file passwords; }} }}
    location /slow/ {{ limit_rate 100; }}
    location /token/ {{ if ($arg_key != abc) {{ return 403; }} }}
    location /moody/ {{
      if ($mood = busy) {{ return 429; }}
      if ($mood = broken) {{ return 503; }}
      if ($mood = rude) {{ return 444; }}
    }}
    location /down/ {{ if (-f $document_root/is-down) {{ return 502; }} }}
  }}
}})",
                                          port_));
  const char* program = is_on_linux() && stamp_of("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
  server_.emplace(Names{program, "-p", folder_.root(), "-c", "nginx.conf", "-e", "stderr"}, folder_.path("log"));
  // It writes this once it is listening.
  const bool started = eventually([&] { return folder_.has("nginx.pid"); });
  INFO(folder_.read("log"));
  REQUIRE(started);
}

std::string Nginx::url(const std::string& path, const std::string& credentials) const {
  return fmt::format("http://{}{}127.0.0.1:{}{}", credentials, credentials.empty() ? "" : "@", port_, path);
}

}  // namespace bakewell
