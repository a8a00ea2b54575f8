#pragma once

#include <string>
#include <string_view>

#include "engine/engine.h"
#include "os/process.h"

namespace bakewell {

/// The programs that link the heavy libraries.
enum class WorkerKind { image, map, model };

/// Lets the engine's steps ask workers, which start on first need and last as long as the engine.
void lend_workers(Engine& engine, double time_limit_s);

/// Throws WorkerLost.
std::string ask_in_bytes(StepContext& step, WorkerKind worker, std::string_view request);

/// If the worker crashes or hangs, the reply holds the error and the step is marked as failed.
template <class Reply, class Request>
Reply ask(StepContext& step, WorkerKind worker, const Request& request) {
  try {
    return from_bytes<Reply>(ask_in_bytes(step, worker, to_bytes(request)));
  } catch (const WorkerLost& lost) {
    step.mark_failed();
    return {std::string("the importer ") + lost.what()};
  }
}

/// A TIFF of one channel. `floats` are its rows.
std::string encode_floats(StepContext& step, std::string floats, int width);

/// The versions of the libraries that shape outputs. A change of any recomputes everything.
std::string library_versions();
/// The same, for only the steps that ask the map worker.
std::string map_library_versions();

}  // namespace bakewell
