#pragma once

#include <optional>
#include <string_view>

#include "process/pipeline.hpp"

namespace rootecho::process {

/// A stretch as detection and fitting want it. Both radargrams lie on the file's own grid, with every row kept.
/// Time 0 of their axes is the moment of emission for arrivals picked at the peak of their envelope, so start_ns is
/// usually negative. antenna.frequency_mhz is always set, in step with the sample interval even where that is nominal.
struct Prepared {
  /// After the recipe's cleaning steps, and never with the direct wave or a DC offset. No gain is applied.
  Radargram cleaned;
  /// With only each trace's mean removed.
  Radargram raw;
  /// Counted from the start of the record, as is the next.
  double time_zero_ns = 0;
  /// The peak of the direct wave's envelope, if there is one and time zero was taken from it. Once the ground's
  /// permittivity is known, a better time zero is this less direct_wave_delay_ns().
  std::optional<double> direct_wave_ns;
  Acquisition acquisition = Acquisition::profile;
};

/// Prepares any stretch of one line. Values are chosen from the whole line, so stretches agree where they overlap.
class Preparer {
 public:
  [[nodiscard]] static Result<Preparer> make(const Pipeline& raw, std::string_view recipe, const Settings& settings);
  [[nodiscard]] Result<Prepared> stretch(int first, int count) const;
  /// For a line whose last trace lies at its first. Traces before 0 and after the last come from round the seam.
  [[nodiscard]] Result<Prepared> stretch_of_ring(int first, int count) const;
  [[nodiscard]] std::size_t bytes() const { return cleaned_.bytes + raw_.bytes; }

 private:
  Pipeline cleaned_;
  Pipeline raw_;
  bool picked_time_zero_ = true;
};

/// Traces first to first + count - 1, or to the line's end if that comes sooner.
[[nodiscard]] Result<Prepared> prepare(const TraceSource& source, int first, int count, std::string_view recipe,
                                       const Settings& settings);

/// A whole raw line in memory, such as a simulated one.
[[nodiscard]] Result<Prepared> prepare(Radargram line, std::string_view recipe = "auto", const Settings& settings = {});

}  // namespace rootecho::process
