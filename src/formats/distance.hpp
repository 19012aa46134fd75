#pragma once

#include "formats/recording.hpp"
#include "project/settings.hpp"

namespace rootecho::formats {

/// Gives a channel its distance axis from the first of these that there is: a typed spacing, a typed length, a typed
/// distance between marks, the wheel, satellite fixes. With none, the axis stays in traces.
void choose_distance(ChannelInfo& info, const Settings& settings, std::vector<std::string>& warnings);

/// Checks the settings, and lays them over what the file says. Time zero and permittivity are left to processing.
[[nodiscard]] Result<Recording> with_settings(Recording recording, const Settings& settings);

}  // namespace rootecho::formats
