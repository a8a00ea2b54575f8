#include "os/process.h"

#include <array>
#include <atomic>
#include <thread>
#include <typeindex>

#include "os/clock.h"
#include "os/run_program.h"
#include "os/system.h"
#include "os/temporary_folder.h"
#include "tests/support/background.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

struct PrivateType {};

std::string child_program() { return own_program("bakewell-test-child"); }

ProgramResult run_child(Names words, const ProgramOptions& options = {}, double time_limit_s = 60) {
  words.insert(words.begin(), child_program());
  return run_program(words, ".", time_limit_s, options);
}

std::string loss_of_worker(const std::string& request, double time_limit_s = 60) {
  try {
    Worker(child_program()).ask(request, time_limit_s);
  } catch (const WorkerLost& loss) {
    return loss.what();
  }
  return "";
}

void await_file(const std::string& path) {
  for (const int64_t start_ns = steady_clock_ns(); !is_file(path); sleep_for(0.01))
    REQUIRE(seconds_since(start_ns) < 60);
}

}  // namespace

TEST_CASE("A program gets its arguments just as they are, with no shell") {
  const Names words{"$HOME; ls", "%PATH%", "", "a b", "say \"hi\"", "C:\\end\\", "a b\\", "\\\"", "*", "Größe 道 🚌"};
  Names command = words;
  command.insert(command.begin(), "echo");
  CHECK(run_child(command).output == joined(words, "|"));
}

TEST_CASE("A program gets its input, its folder and its variables") {
  std::string input(3 << 20, 'x');
  input += std::string("\r\n\x1a\0\n", 5);
  CHECK(bool{run_child({"copy"}, {.input = input}).output == input});
  CHECK(run_child({"echo", "unread"}, {.input = input}).output == "unread");

  const TemporaryFolder folder;
  make_folders(folder.path + "/Größe 道");
  CHECK(run_program({child_program(), "where"}, folder.path + "/Größe 道", 60).output == folder.path + "/Größe 道");

  set_environment_value("SECRET_WORD", "é");
  CHECK(run_child({"variable", "SECRET_WORD"}).output == "é");
  CHECK(run_child({"variable", "SECRET_WORD"}, {.variables = {"SECRET_WORD=ü"}}).output == "ü");
  CHECK(run_child({"variable", "SECRET_WORD"}, {.variables = {"SECRET_WORD"}}).output.empty());
  CHECK(run_child({"variable", "SECRET_WORD"}, {.withheld = "SECRET"}).output.empty());
}

TEST_CASE("How a program failed is told") {
  CHECK(run_child({"exit", "0"}).failure.empty());
  CHECK(run_child({"exit", "7"}).failure == "exited with status 7");
  CHECK(run_program({"no-such-program-anywhere"}, ".", 60).failure == "was not found, or could not be started");
  CHECK(run_program({child_program(), "exit", "0"}, "no-such-folder", 60).status != 0);
}

TEST_CASE("A program that hangs is killed with its children") {
  const TemporaryFolder folder;
  const std::string lock = folder.path + "/lock";
  for (double limit_s = 0.25; !is_file(lock + ".held"); limit_s *= 2) {
    REQUIRE(limit_s < 60);
    CHECK(run_child({"start", lock}, {}, limit_s).failure.starts_with("did not finish within"));
  }
  // It would wait here for as long as the grandchild lived.
  const FileLock taken(lock, [] {});
}

TEST_CASE("A process that is interrupted or killed leaves no child behind") {
  const auto [signal, status] = GENERATE(std::pair(Background::Signal::interrupt, Background::was_interrupted),
                                         std::pair(Background::Signal::kill, Background::was_killed));
  const TemporaryFolder folder;
  Background parent({child_program(), "start", folder.path + "/lock"}, folder.path + "/log");
  await_file(folder.path + "/lock.held");
  bool had_to_wait = false;
  const FileLock taken(folder.path + "/lock", [&, own = signal] {
    had_to_wait = true;
    parent.signal(own);
  });
  CHECK(had_to_wait);
  CHECK(parent.wait() == status);
}

TEST_CASE("An interrupt that is held back ends the process once it has tidied up") {
  const TemporaryFolder folder;
  Background child({child_program(), "tidy", folder.path + "/state"}, folder.path + "/log");
  await_file(folder.path + "/state");
  child.signal(Background::Signal::interrupt);
  CHECK(child.wait() == Background::was_interrupted);
  CHECK(read_file(folder.path + "/state") == "tidied");
}

TEST_CASE("A worker answers requests of any size, and says how it was lost") {
  Worker worker(child_program());
  CHECK(worker.ask("abc", 60) == "cba");
  CHECK(worker.ask("", 60).empty());
  CHECK(bool{worker.ask("a" + std::string(5 << 20, 'b'), 60) == std::string(5 << 20, 'b') + "a"});
  CHECK(loss_of_worker("hang", 0.05) == "did not finish within 0.05 s");
  CHECK(loss_of_worker("exhaust") == "ran out of memory");
  CHECK_THROWS_AS(Worker(own_program("no-such-worker")).ask("", 60), MachineError);
  CHECK(mentions(run_child({}).errors, "good order"));
}

TEST_CASE("A crash is told from an exit", "[unsanitized]") {
  CHECK(loss_of_worker("crash") == (is_on_linux() ? "crashed with signal 11" : "crashed with code 0xC0000005"));
  CHECK(run_child({"crash"}).failure == (is_on_linux() ? "was killed by signal 11" : "crashed with code 0xC0000005"));
}

TEST_CASE("Types have one order, whether or not they are private to a file") {
  const std::type_index own = typeid(PrivateType);
  for (const std::type_index other :
       {std::type_index(typeid(Catch::Section)), std::type_index(typeid(Worker)), std::type_index(typeid(Names))})
    CHECK((own < other) != (other < own));
}

TEST_CASE("Threads that end as soon as they start can be joined") {
  std::atomic<int> count = 0;
  for (int turn = 0; turn < 50; ++turn) {
    std::array<std::jthread, 8> threads;
    for (std::jthread& thread : threads) thread = std::jthread([&] { ++count; });
  }
  CHECK(count == 400);
}

// Some builds of MinGW free a thread's storage before they run its destructors.
TEST_CASE("What a thread keeps for itself is whole when it is destroyed") {
  static std::atomic<int> whole_count;
  struct Kept {
    ~Kept() { whole_count += int{text == std::string(100, 'k')}; }
    std::string text = std::string(100, 'k');
  };
  for (int thread = 0; thread < 20; ++thread) std::thread([] { thread_local const Kept kept; }).join();
  CHECK(whole_count == 20);
}

}  // namespace bakewell
