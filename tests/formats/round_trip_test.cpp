#include <gmock/gmock.h>

#include "formats/export.hpp"
#include "support/data_paths.hpp"
#include "support/lines.hpp"

namespace rootecho::testing {
namespace {

TEST(RoundTrip, DztKeepsRawSamples) {
  const auto line = open_line(source_path("tests/data/simulated/single-1.DZT"));
  TestFiles files;
  const FileRef file = files.add("copy.dzt", value_of(formats::export_whole(line, "dzt")));
  const Radargram copy = whole_line(value_of(formats::open_recording(files, {file})).channels.at(0));
  EXPECT_EQ(copy.values, whole_line(line).values);
  EXPECT_EQ(copy.axes.trace_spacing_m, 0.01);
  EXPECT_EQ(copy.time_window_ns(), 14);
}

}  // namespace
}  // namespace rootecho::testing
