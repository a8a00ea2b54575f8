#include "tests/support/processes.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>
#include <utility>

#include "os/clock.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/process.h"
#include "tests/support/testing.h"

namespace bakewell {

Background::Background(Names arguments, const std::string& log_path) {
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  const int error = posix_spawnp(&process_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  INFO(arguments.front());
  REQUIRE(error == 0);
}

Background::~Background() {
  signal(SIGKILL);
  wait();
}

void Background::signal(int number) const {
  if (process_ != 0) kill(process_, number);
}

int Background::wait() {
  int status = 0;
  if (process_ != 0) waitpid(std::exchange(process_, 0), &status, 0);
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

Background start_bakewell(const Scratch& project, Names arguments, const std::string& log_name) {
  // The variable marks it and all its children, for `any_process_has`.
  arguments.insert(arguments.begin(),
                   {"env", "STARTED_FOR=" + project.root(), program_folder() + "/bakewell", "-C", project.root()});
  return {arguments, project.path("." + log_name)};
}

bool eventually(const std::function<bool()>& holds) {
  for (const int64_t start_ns = steady_clock_ns(); seconds_since(start_ns) < 60;
       std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
    if (holds()) return true;
  }
  return false;
}

bool any_process_has(const std::string& text) {
  for (const std::string& process : entries_of("/proc")) {
    for (const char* file : {"cmdline", "environ"}) {
      std::ifstream stream(fmt::format("/proc/{}/{}", process, file));
      if (std::string all; parse_number(process) && std::getline(stream, all, '\1') && mentions(all, text)) return true;
    }
  }
  return false;
}

SilentPort::SilentPort() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  REQUIRE(bind(socket_, reinterpret_cast<sockaddr*>(&address), size) == 0);
  REQUIRE(listen(socket_, SOMAXCONN) == 0);
  getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
  number_ = ntohs(address.sin_port);
}

SilentPort::~SilentPort() { close(socket_); }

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
  const char* program = stamp_of("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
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
