#include "cli/journal.hpp"

#include "cli/inputs.hpp"
#include "project/json.hpp"
#include "project/pending.hpp"
#include "project/requests/study.hpp"

namespace rootecho::cli {

Journal::Journal(Console& console, std::string folder, int lines, bool fresh)
    : console_(console), folder_(std::move(folder)), lines_(lines) {
  if (fresh) return;
  for (const FileRef& file : console.files_in(folder_)) entries_.emplace(file_name(file.path), file);
}

Task<Result<FindTargets::Reply>> Journal::find(FindTargets request) {
  const Route route{.affinity = request.line.files.main.key};
  FindTargets choices = request;
  choices.line.files = {};
  const auto fingerprint = co_await ask(
      console_.engine(), FingerprintLine{request.line.files, to_wire(console_.engine_hash(), choices)}, route);
  if (!fingerprint) co_return failure(fingerprint);
  const std::string name = *fingerprint + ".json";
  if (auto kept = recall(name)) {
    ++recalled_;
    co_return std::move(*kept);
  }
  auto found = co_await ask(console_.engine(), request, route);
  count_found();
  if (!found) co_return found;
  for (Target& target : found->findings.targets) target.curve = {};
  // A folder that cannot be written to is reported once, when the tables are.
  std::ignore = write_text(console_, text("{}/{}", folder_, name), json_text(as_json(*found)));
  co_return found;
}

/// An entry that a kill cut short is no JSON, and is found again.
std::optional<FindTargets::Reply> Journal::recall(const std::string& name) {
  const auto entry = entries_.find(name);
  if (entry == entries_.end()) return std::nullopt;
  FindTargets::Reply reply;
  const Result<void> read =
      console_.read(entry->second)
          .and_then([](const Bytes& bytes) { return parse_json(std::string(bytes.begin(), bytes.end())); })
          .and_then([&](const Json& json) { return read_json(json, reply); });
  return read ? std::optional(std::move(reply)) : std::nullopt;
}

void Journal::count_found() {
  constexpr std::chrono::seconds between_reports(10);
  ++found_;
  const Clock::time_point now = Clock::now();
  const int done = recalled_ + found_;
  if (now - told_ < between_reports || done >= lines_) return;
  told_ = now;
  const double left_s = std::chrono::duration<double>(now - started_).count() / found_ * (lines_ - done);
  console_.tell(text("rootecho: {} of {} lines done, about {} left.", done, lines_, duration_label(left_s)));
}

}  // namespace rootecho::cli
