#include "engine/critical_path.h"

#include <atomic>
#include <utility>

#include "os/clock.h"

namespace bakewell {

/// Links of one label are summed, so that a long run keeps no long list.
struct PathLink {
  int64_t length_ns = 0;
  std::map<std::string, int64_t> by_label_ns;
};

namespace {

const int64_t program_start_ns = steady_clock_ns();
std::atomic<bool> is_measuring = false;
std::atomic<int64_t> total_work_ns = 0;
thread_local WorkStrand* own_strand = nullptr;

double in_seconds(int64_t time_ns) { return static_cast<double>(time_ns) * 1e-9; }

}  // namespace

WorkPath longer_of(const WorkPath& a, const WorkPath& b) { return !a || (b && b->length_ns > a->length_ns) ? b : a; }

WorkStrand::WorkStrand(WorkPath after, std::string label)
    : outer_(own_strand), path_(std::move(after)), label_(std::move(label)) {
  if (!is_measuring) return;
  since_ns_ = steady_clock_ns();
  own_strand = this;
}

WorkStrand::~WorkStrand() { own_strand = outer_; }

void WorkStrand::add_link() {
  const int64_t now_ns = steady_clock_ns();
  const int64_t spent_ns = now_ns - std::exchange(since_ns_, now_ns);
  total_work_ns += spent_ns;
  auto link = path_ ? std::make_shared<PathLink>(*path_) : std::make_shared<PathLink>();
  link->length_ns += spent_ns;
  link->by_label_ns[label_] += spent_ns;
  path_ = std::move(link);
}

WorkPath WorkStrand::path_so_far() {
  if (own_strand == nullptr) return nullptr;
  own_strand->add_link();
  return own_strand->path_;
}

void WorkStrand::resume_after(const WorkPath& path) {
  if (own_strand == nullptr) return;
  own_strand->path_ = longer_of(own_strand->path_, path);
  own_strand->since_ns_ = steady_clock_ns();
}

std::string WorkStrand::label() { return own_strand == nullptr ? "" : own_strand->label_; }

void WorkStrand::relabel(std::string label) {
  if (own_strand == nullptr) return;
  own_strand->add_link();
  own_strand->label_ = std::move(label);
}

WorkMeter::WorkMeter() {
  is_measuring = true;
  total_work_ns = 0;
  first_ = std::make_unique<WorkStrand>(nullptr, outside_steps);
  first_->since_ns_ = program_start_ns;
}

WorkMeter::~WorkMeter() { is_measuring = false; }

WorkSummary WorkMeter::summary() const {
  first_->add_link();
  WorkSummary summary{in_seconds(total_work_ns), in_seconds(first_->path_->length_ns)};
  for (const auto& [label, time_ns] : first_->path_->by_label_ns) summary.critical_s[label] = in_seconds(time_ns);
  return summary;
}

}  // namespace bakewell
