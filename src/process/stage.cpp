#include "process/stage.hpp"

#include <algorithm>
#include <numeric>

#include "radargram/statistics.hpp"

namespace rootecho::process {
namespace {

constexpr int chunk_values = 1 << 16;
constexpr int most_sampled_traces = 384;
constexpr int most_sampled_values = 1 << 20;
/// Blocks that are computed to sample a long line whose traces depend on their neighbours.
constexpr int sampled_blocks = 3;

class FilterStage final : public Stage {
 public:
  FilterStage(StagePointer before, std::vector<Filter> filters, bool linear, ChannelInfo info)
      : Stage(std::move(info)), before_(std::move(before)), filters_(std::move(filters)), linear_(linear) {}

  [[nodiscard]] StagePointer followed_by(Filter filter, bool linear, ChannelInfo info) const {
    std::vector<Filter> filters = filters_;
    filters.push_back(std::move(filter));
    return std::make_shared<FilterStage>(before_, std::move(filters), linear_ && linear, std::move(info));
  }

  Result<void> gather(std::span<const int> columns, std::span<float> values) const override {
    const std::size_t samples_before = before_->info().samples, chunk = chunk_traces(before_->info().samples);
    for (std::size_t start = 0; start < columns.size(); start += chunk) {
      const auto some = columns.subspan(start, std::min(chunk, columns.size() - start));
      input_.resize(some.size() * samples_before);
      if (auto done = before_->gather(some, input_); !done) return done;
      filter(some, input_, values.subspan(start * info().samples));
    }
    return {};
  }

  Result<std::vector<float>> mean_trace() const override {
    if (!linear_) return Stage::mean_trace();
    return before_->mean_trace().transform([&](const std::vector<float>& mean_before) {
      std::vector<float> mean(info().samples);
      filter(std::array{0}, mean_before, mean);
      return mean;
    });
  }

  int block_traces() const override { return before_->block_traces(); }

 private:
  void filter(std::span<const int> columns, std::span<const float> input, std::span<float> output) const {
    const std::size_t samples_before = before_->info().samples, samples = info().samples;
    for (std::size_t start = 0; start < columns.size(); start += lane_count) {
      const std::size_t count = std::min<std::size_t>(lane_count, columns.size() - start);
      bundle_.columns = columns.subspan(start, count);
      bundle_.load(input.subspan(start * samples_before, count * samples_before), before_->info().samples);
      for (const Filter& step : filters_) step(bundle_);
      bundle_.store(output.subspan(start * samples, count * samples));
    }
  }

  StagePointer before_;
  std::vector<Filter> filters_;
  bool linear_;
  /// Working memory, kept between calls.
  mutable std::vector<float> input_;
  mutable Bundle bundle_;
};

/// Evenly spread over the line, or over a few of its blocks where each block is costly.
std::vector<int> spread_columns(int traces, int count, int block_traces) {
  const int blocks = traces / block_traces;
  const bool by_block = block_traces > 1 && blocks > sampled_blocks;
  const std::int64_t span = by_block ? sampled_blocks * block_traces : traces;
  std::vector<int> columns(count);
  for (int index = 0; index < count; ++index) {
    const auto column = static_cast<int>((2 * index + 1) * span / (2 * static_cast<std::int64_t>(count)));
    const int block = (2 * (column / block_traces) + 1) * blocks / (2 * sampled_blocks);
    columns[index] = by_block ? block * block_traces + column % block_traces : column;
  }
  return columns;
}

/// Browsers optimise a function only between its calls, so a hot loop must not sit in one that is called once.
[[gnu::noinline]] void add_traces(std::span<const float> values, float divisor, std::span<double> sum) {
  std::vector<float> part(sum.size());
  for (std::size_t start = 0; start < values.size(); start += part.size()) {
    std::transform(part.begin(), part.end(), &values[start], part.begin(), std::plus());
  }
  for (std::size_t row = 0; row < sum.size(); ++row) sum[row] += bounded(part[row] / divisor);
}

}  // namespace

Result<void> Stage::read(int first, std::span<float> values) const {
  std::vector<int> columns(values.size() / info_.samples);
  std::iota(columns.begin(), columns.end(), first);
  return gather(columns, values);
}

Result<std::vector<float>> Stage::mean_trace() const {
  const int chunk = chunk_traces(info_.samples);
  std::vector<float> values;
  std::vector<double> sum(info_.samples);
  for (int first = 0; first < info_.traces; first += chunk) {
    values.resize(static_cast<std::size_t>(std::min(chunk, info_.traces - first)) * info_.samples);
    if (const auto done = read(first, values); !done) return failure(done);
    add_traces(values, static_cast<float>(info_.traces), sum);
  }
  return std::vector<float>(sum.begin(), sum.end());
}

StagePointer filter_stage(const StagePointer& before, Filter filter, Linearity linearity, ChannelInfo info) {
  const bool linear = linearity == Linearity::linear;
  if (const auto* filters = dynamic_cast<const FilterStage*>(before.get())) {
    return filters->followed_by(std::move(filter), linear, std::move(info));
  }
  return std::make_shared<FilterStage>(before, std::vector{std::move(filter)}, linear, std::move(info));
}

int chunk_traces(int samples) { return std::max(1, chunk_values / samples / lane_count) * lane_count; }

std::vector<int> sampled_columns(const ChannelInfo& info, int block_traces) {
  const int most = std::clamp(most_sampled_values / info.samples, lane_count, most_sampled_traces);
  return spread_columns(info.traces, std::min(most, info.traces), block_traces);
}

Result<Radargram> sample_traces(const Stage& stage, int most) {
  const ChannelInfo& info = stage.info();
  const std::vector<int> candidates = sampled_columns(info, stage.block_traces());
  const int count = std::min(most, static_cast<int>(candidates.size()));
  std::vector<int> columns = spread_columns(static_cast<int>(candidates.size()), count, 1);
  for (int& column : columns) column = candidates[column];
  const Axes time{
      .sample_interval_ns = info.axes.sample_interval_ns, .start_ns = info.axes.start_ns, .timed = info.axes.timed};
  Radargram sample = Radargram::zeros(count, info.samples, time, info.antenna);
  const auto done = stage.gather(columns, sample.values);
  if (!done) return failure(done);
  return sample;
}

std::vector<float> median_trace(const Radargram& radargram) {
  std::vector<float> medians(radargram.samples), across(radargram.traces);
  for (int row = 0; row < radargram.samples; ++row) {
    for (int column = 0; column < radargram.traces; ++column) across[column] = radargram.at(column, row);
    medians[row] = static_cast<float>(median(across));
  }
  return medians;
}

}  // namespace rootecho::process
