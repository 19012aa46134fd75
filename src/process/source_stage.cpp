#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "process/stage.hpp"

namespace rootecho::process {
namespace {

constexpr std::size_t short_line_values = 1 << 21;
/// Reading through a gap of this many samples costs less than another call to the host.
constexpr int gap_values = 1 << 14;

std::vector<int> kept_columns(const ChannelInfo& info) {
  if (static_cast<std::uint64_t>(info.traces) * info.samples > short_line_values) return sampled_columns(info);
  std::vector<int> all(info.traces);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// How many of the first columns to read with one call.
std::size_t run_length(std::span<const int> columns, int samples) {
  const int widest_step = 1 + gap_values / samples, widest_run = 8 * chunk_traces(samples);
  std::size_t length = 1;
  for (; length < columns.size(); ++length) {
    const int step = columns[length] - columns[length - 1];
    if (step < 1 || step > widest_step || columns[length] - columns[0] >= widest_run) break;
  }
  return length;
}

Result<void> read_columns(const TraceSource& source, std::span<const int> columns, std::span<float> values) {
  const std::size_t samples = source.info().samples;
  std::vector<float> spanned;
  while (!columns.empty()) {
    const auto run = columns.first(run_length(columns, source.info().samples));
    const std::span<float> wanted = values.first(run.size() * samples);
    const std::size_t spanned_traces = run.back() - run.front() + 1;
    const bool has_gaps = spanned_traces > run.size();
    if (has_gaps) spanned.resize(spanned_traces * samples);
    if (auto done = source.read(run.front(), has_gaps ? spanned : wanted); !done) return done;
    for (std::size_t index = 0; has_gaps && index < run.size(); ++index) {
      std::copy_n(&spanned[(run[index] - run.front()) * samples], samples, &wanted[index * samples]);
    }
    columns = columns.subspan(run.size());
    values = values.subspan(wanted.size());
  }
  return {};
}

class SourceStage final : public Stage {
 public:
  explicit SourceStage(std::shared_ptr<const TraceSource> source)
      : Stage(source->info()), source_(std::move(source)), worth_keeping_(kept_columns(info())) {}

  Result<void> gather(std::span<const int> columns, std::span<float> values) const override {
    if (!std::ranges::all_of(columns, [&](int column) { return std::ranges::binary_search(worth_keeping_, column); })) {
      return read_columns(*source_, columns, values);
    }
    const bool keeps_all = std::ssize(worth_keeping_) == info().traces;
    if (auto done = keep(keeps_all && places_.empty() ? worth_keeping_ : columns); !done) return done;
    const std::size_t samples = info().samples;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      std::copy_n(&kept_[places_.at(columns[index])], samples, &values[index * samples]);
    }
    return {};
  }

 private:
  Result<void> keep(std::span<const int> columns) const {
    std::vector<int> missing;
    std::ranges::copy_if(columns, std::back_inserter(missing), [&](int column) { return !places_.contains(column); });
    const std::size_t start = kept_.size(), samples = info().samples;
    kept_.resize(start + missing.size() * samples);
    if (auto done = read_columns(*source_, missing, std::span(kept_).subspan(start)); !done) return done;
    for (std::size_t index = 0; index < missing.size(); ++index) places_[missing[index]] = start + index * samples;
    return {};
  }

  std::shared_ptr<const TraceSource> source_;
  std::vector<int> worth_keeping_;
  /// Where each column that has been read starts in `kept_`.
  mutable std::unordered_map<int, std::size_t> places_;
  mutable std::vector<float> kept_;
};

class Relabelled final : public Stage {
 public:
  Relabelled(StagePointer before, ChannelInfo info) : Stage(std::move(info)), before_(std::move(before)) {}

  Result<void> gather(std::span<const int> columns, std::span<float> values) const override {
    return before_->gather(columns, values);
  }

 private:
  StagePointer before_;
};

}  // namespace

StagePointer source_stage(std::shared_ptr<const TraceSource> source) {
  return std::make_shared<SourceStage>(std::move(source));
}

std::size_t source_stage_bytes(const ChannelInfo& info) {
  return kept_columns(info).size() * info.samples * sizeof(float);
}

StagePointer relabelled(StagePointer before, ChannelInfo info) {
  return std::make_shared<Relabelled>(std::move(before), std::move(info));
}

}  // namespace rootecho::process
