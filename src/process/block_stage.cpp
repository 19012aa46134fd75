#include <algorithm>
#include <bit>
#include <deque>

#include "process/stage.hpp"

namespace rootecho::process {
namespace {

/// A block with its margins holds about the first number of samples, and never more than the second.
constexpr int usual_block_values = 1 << 19;
constexpr int most_block_values = 1 << 23;
constexpr int least_block_traces = 64;
/// The next block of a later step needs the two that were read last.
constexpr std::size_t kept_blocks = 2;

int most_block_traces(int samples) { return std::max(least_block_traces, most_block_values / samples); }

/// With both margins it is a power of two where memory allows, which suits the steps that transform along the line.
int core_traces(const ChannelInfo& info, int margin) {
  const auto wanted =
      static_cast<unsigned>(std::max({usual_block_values / info.samples, 12 * margin, least_block_traces}));
  const int whole = std::min(static_cast<int>(std::bit_ceil(wanted)), most_block_traces(info.samples));
  return info.traces <= whole ? info.traces : whole - 2 * margin;
}

class BlockStage final : public Stage {
 public:
  BlockStage(StagePointer before, BlockFilter filter, int margin)
      : Stage(before->info()),
        before_(std::move(before)),
        filter_(std::move(filter)),
        margin_(margin),
        core_(core_traces(info(), margin)) {}

  Result<void> gather(std::span<const int> columns, std::span<float> values) const override {
    auto output = values.begin();
    for (const int column : columns) {
      const auto block = block_number(column / core_);
      if (!block) return failure(block);
      const std::span<const float> trace = (*block)->stretch.trace(column - (*block)->first);
      output = std::ranges::transform(trace, output, [](float value) { return bounded(value); }).out;
    }
    return {};
  }

  int block_traces() const override { return core_; }

 private:
  struct Block {
    int number;
    int first;
    Radargram stretch;
  };

  Result<const Block*> block_number(int number) const {
    if (const auto kept = std::ranges::find(blocks_, number, &Block::number); kept != blocks_.end()) return &*kept;
    if (blocks_.size() == kept_blocks) blocks_.pop_front();
    const int first = std::max(0, number * core_ - margin_);
    const int end = std::min(info().traces, (number + 1) * core_ + margin_);
    auto stretch = read_stretch(*before_, first, end - first);
    if (!stretch) return failure(stretch);
    filter_(*stretch, margin_ - std::clamp(std::min(number * core_ - first, end - (number + 1) * core_), 0, margin_));
    return &blocks_.emplace_back(number, first, std::move(*stretch));
  }

  StagePointer before_;
  BlockFilter filter_;
  int margin_;
  int core_;
  mutable std::deque<Block> blocks_;
};

}  // namespace

int widest_margin(int samples) { return most_block_traces(samples) / 4; }

StagePointer block_stage(StagePointer before, BlockFilter filter, int margin) {
  return std::make_shared<BlockStage>(std::move(before), std::move(filter), margin);
}

}  // namespace rootecho::process
