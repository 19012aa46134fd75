#pragma once

#include <optional>

#include "radargram/radargram.hpp"

namespace rootecho::process {

/// The two-way time after which the ground's echoes are weaker than the noise, in a line without its background.
/// Empty where they last to the end of the record, or where the traces lie too far apart to tell.
///
/// Echoes are alike in neighbouring traces and noise is not, so the correlation of neighbours is S / (S + N) whatever
/// gain the radar applied. It is taken from signs alone, as sin(pi / 2 * agreement) (the arcsine law), so that one
/// strong pipe does not speak for a whole line.
[[nodiscard]] std::optional<double> faded_ns(const Radargram& cleaned);

}  // namespace rootecho::process
