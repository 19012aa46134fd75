#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "process/bundle.hpp"
#include "radargram/recording.hpp"

namespace rootecho::process {

/// A line after some of its steps. It computes the columns that are asked for from the stage before it, so a line
/// never has to fit in memory, and a column has the same values however it is asked for.
class Stage : public TraceSource {
 public:
  explicit Stage(ChannelInfo info) : info_(std::move(info)) {}
  [[nodiscard]] const ChannelInfo& info() const final { return info_; }
  [[nodiscard]] Result<void> read(int first, std::span<float> values) const final;

  /// Fills `values` with one trace for each column. Runs of neighbours are quickest.
  [[nodiscard]] virtual Result<void> gather(std::span<const int> columns, std::span<float> values) const = 0;
  /// Of every trace of the line.
  [[nodiscard]] virtual Result<std::vector<float>> mean_trace() const;
  /// 1 where a column costs the same wherever it lies; otherwise the columns that are computed together.
  [[nodiscard]] virtual int block_traces() const { return 1; }

 private:
  ChannelInfo info_;
};

using StagePointer = std::shared_ptr<const Stage>;

/// The file's own traces. Reads are slow in a browser, so it keeps all of a short line and a long one's samples.
[[nodiscard]] StagePointer source_stage(std::shared_ptr<const TraceSource> source);

/// What that stage keeps.
[[nodiscard]] std::size_t source_stage_bytes(const ChannelInfo& info);

/// The same traces, described anew.
[[nodiscard]] StagePointer relabelled(StagePointer before, ChannelInfo info);

/// `linear` filters add and scale, and treat every column alike: the mean trace can be passed through them.
enum class Linearity { linear, other };

/// Neighbouring filters are fused: a bundle passes through all of them before the next is read.
[[nodiscard]] StagePointer filter_stage(const StagePointer& before, Filter filter, Linearity linearity,
                                        ChannelInfo info);

/// Changes a stretch in place. It may use `margin` traces either side of a column to compute it.
/// Where the line ends within a margin, `padding` is what is missing: a Fourier transform must add as many empty
/// traces.
using BlockFilter = std::function<void(Radargram& stretch, int padding)>;

/// For steps that mix neighbouring traces. The line is cut into fixed, overlapping blocks, of which two are kept.
[[nodiscard]] StagePointer block_stage(StagePointer before, BlockFilter filter, int margin);

/// The widest margin whose blocks stay within their memory.
[[nodiscard]] int widest_margin(int samples);

/// How many traces to read at once so that they stay in cache.
[[nodiscard]] int chunk_traces(int samples);

/// The few hundred columns, spread evenly along the line, that values are chosen from.
[[nodiscard]] std::vector<int> sampled_columns(const ChannelInfo& info, int block_traces = 1);

/// Up to `most` of those. Only the axes of time apply.
[[nodiscard]] Result<Radargram> sample_traces(const Stage& stage, int most = std::numeric_limits<int>::max());

/// The median of each row.
[[nodiscard]] std::vector<float> median_trace(const Radargram& radargram);

}  // namespace rootecho::process
