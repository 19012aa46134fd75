#include "ui/shell/analysis.hpp"

#include <algorithm>

namespace rootecho::ui {

void Analysis::update(Transport& engine, const History& history, int showing_line_id) {
  if (std::exchange(revision_, history.revision()) != history.revision()) follow(history.project());
  int in_flight = 0;
  for (auto& [id, work] : lines_) {
    collect(work);
    in_flight += work.pending ? 1 : 0;
  }
  if (stopped_) return;
  const auto is_waiting = [](const Work& work) { return !work.pending && !work.status.finished; };
  if (const auto showing = lines_.find(showing_line_id); showing != lines_.end() && is_waiting(showing->second)) {
    start(engine, showing->second, true);
    ++in_flight;
  }
  // Every line has its quick pass before any other is refined.
  for (const bool stale : {true, false}) {
    for (auto& [id, work] : lines_) {
      if (in_flight >= engine.workers()) return;
      if (!is_waiting(work) || work.status.stale != stale) continue;
      start(engine, work, false);
      ++in_flight;
    }
  }
}

void Analysis::follow(const Project& project) {
  std::map<int, Work> followed;
  for (const Line& line : project.lines) {
    auto known = lines_.extract(line.id);
    // Another project may use the same id for another file.
    const bool is_same = known && known.mapped().wanted.line.files.main.key == line.files.main.key;
    Work& work = followed[line.id] = is_same ? std::move(known.mapped()) : Work();
    work.wanted = {line_ref(project, line), project.detection, line.edits};
    std::string key = to_wire(work.wanted);
    if (key == work.key) continue;
    work.key = std::move(key);
    work.slow_key = to_wire(work.wanted.line, project.detection.method, project.detection.sought);
    work.status.stale = true;
    work.status.finished = stopped_ = false;
    if (work.asked_slow_key != work.slow_key) abandon(work);
    // An edit does not wait for the waveform fit, which runs on and is found in the cache afterwards.
    if (work.asked_final && work.asked_slow_key != work.refined_slow_key && work.wanted.detection.refine)
      work.pending.reset();
  }
  for (auto& [id, removed] : lines_) abandon(removed);
  lines_ = std::move(followed);
}

void Analysis::abandon(Work& work) {
  // Interrupting costs a worker its caches, so short work is left to finish.
  constexpr std::chrono::seconds long_work(2);
  if (!work.pending || std::chrono::steady_clock::now() - work.asked_at < long_work) return;
  work.pending->cancel();
  work.pending.reset();
}

void Analysis::start(Transport& engine, Work& work, bool showing) const {
  // With more, the engine has forgotten a line's quick pass by the time of its fit, and would make it twice.
  constexpr std::size_t most_lines_in_two_passes = 24;
  FindTargets request = work.wanted;
  const bool first_pass = (showing || lines_.size() <= most_lines_in_two_passes) && work.status.stale &&
                          work.slow_key != work.refined_slow_key;
  work.asked_final = !request.detection.refine || !first_pass;
  request.detection.refine = request.detection.refine && !first_pass;
  work.asked_edits = request.edits;
  work.asked_key = work.key;
  work.asked_at = std::chrono::steady_clock::now();
  work.asked_slow_key = work.slow_key;
  const Urgency urgency = showing && work.status.stale ? Urgency::normal : Urgency::idle;
  work.pending = ask(engine, request, {urgency, request.line.files.main.key});
}

void Analysis::collect(Work& work) {
  Status& status = work.status;
  status.progress = work.pending ? work.pending->progress() : 0;
  if (!work.pending || !work.pending->ready()) return;
  auto reply = work.pending->take();
  work.pending.reset();
  const bool was_quick_pass_current = !status.stale;
  status.stale = work.asked_key != work.key;
  status.finished = !status.stale && (work.asked_final || !reply);
  if (!reply) {
    status.error = reply.error();
    // A waveform fit that fails leaves the quick pass standing.
    if (!was_quick_pass_current) status.reply.reset();
    return;
  }
  status.error.reset();
  status.reply = std::move(*reply);
  status.edits = std::move(work.asked_edits);
  if (work.asked_final && work.wanted.detection.refine) work.refined_slow_key = work.asked_slow_key;
}

const Analysis::Status& Analysis::status(int line_id) const {
  static const Status not_begun;
  const auto found = lines_.find(line_id);
  return found == lines_.end() ? not_begun : found->second.status;
}

const Findings* Analysis::findings(int line_id) const {
  const auto& reply = status(line_id).reply;
  return reply ? &reply->findings : nullptr;
}

int Analysis::unfinished_lines() const {
  return std::ranges::count_if(lines_, [](const auto& entry) { return !entry.second.status.finished; });
}

void Analysis::stop() {
  stopped_ = true;
  for (auto& [id, work] : lines_) {
    if (work.pending) work.pending->cancel();
    work.pending.reset();
  }
}

}  // namespace rootecho::ui
