#include "formats/opened.hpp"
#include "radargram/statistics.hpp"
#include "support/data_paths.hpp"

namespace rootecho::testing {
namespace {

ChannelInfo field_info(const std::string& path, const Settings& settings = {}) {
  return open_line(shared_data_path("field") / path, settings).info();
}

/// Near 1 for a radargram, and near 0 if its samples have the wrong type, offset or order.
double likeness_of_neighbours(const Radargram& line) {
  std::vector<double> likenesses;
  for (int column = 0; column + 2 < line.traces; column += line.traces / 10) {
    const auto trace = line.trace(column);
    likenesses.push_back(std::min(correlation(trace, line.trace(column + 2)),
                                  correlation(trace.subspan(1), trace.first(trace.size() - 1))));
  }
  return median(likenesses);
}

TEST(FieldFiles, OpenAsTheirIndexSays) {
  SKIP_WITHOUT_SHARED_DATA();
  const Table index = plain_table(shared_data_path("field/INDEX.tsv"));
  ASSERT_GE(index.rows.size(), 41);
  for (std::size_t row = 0; row < index.rows.size(); ++row) {
    // HDF5 needs the host; tests/cli/info.test.js opens those.
    if (index.cell(row, "format") == "gprMax HDF5") continue;
    SCOPED_TRACE(index.cell(row, "path"));
    const auto listed = [&](std::string_view column) {
      return value_of(index.optional_number(row, column)).value_or(0);
    };
    const formats::Recording recording = open_file(shared_data_path("field") / index.cell(row, "path"));
    const ChannelInfo& info = recording.channels.at(0).info();
    EXPECT_EQ(recording.format, index.cell(row, "format"));
    EXPECT_EQ(recording.channels.size(), listed("channels"));
    EXPECT_EQ(info.samples, listed("samples_per_trace"));
    EXPECT_EQ(info.traces, listed("trace_count"));
    EXPECT_NEAR(info.samples * info.axes.sample_interval_ns, listed("time_window_ns"), 1e-5 * listed("time_window_ns"));
    EXPECT_NEAR(info.axes.trace_spacing_m ? 1 / *info.axes.trace_spacing_m : 0, listed("traces_per_metre"), 1e-3);
    EXPECT_EQ(info.antenna_name, index.cell(row, "antenna"));
    EXPECT_NEAR(info.header_permittivity.value_or(1), std::max(1.0, listed("permittivity_in_header")), 1e-4);
    // The two shortest files are bench tests, one with every second trace blank.
    if (info.traces > 100 && !index.cell(row, "what_it_shows").contains("noise only")) {
      EXPECT_GT(likeness_of_neighbours(whole_line(recording.channels[0])), 0.5);
    }
  }
}

TEST(FieldFiles, MarksAreThoseOfTheOperatorAndTheWheel) {
  SKIP_WITHOUT_SHARED_DATA();
  EXPECT_THAT(field_info("tu1208/400MHz-Limestone_2_rev.dzt").marks,
              ::testing::ElementsAreArray({9,   23,  28,  101, 164, 224,  284,  347,  408,  471,  534,  591,  648, 710,
                                           766, 824, 883, 939, 995, 1051, 1109, 1165, 1220, 1280, 1331, 1400, 1404}));
  const auto eight_bit = field_info("gssi/testdata.dzt").marks;
  EXPECT_EQ(std::tuple(eight_bit.size(), eight_bit.at(0), eight_bit.back()), std::tuple(13, 193, 2029));
  const auto every_fifth_metre = field_info("structurescan/File____001.DZT").marks;
  EXPECT_EQ(every_fifth_metre.at(2) - every_fifth_metre.at(1), 160);
  for (const std::string path : {"fhwa-slab/Lab_specimen_data.DZT", "gssi/3333.DZT", "gssi/DZXDEMO__001.DZT"}) {
    EXPECT_THAT(field_info(path).marks, IsEmpty()) << path;
  }
  EXPECT_THAT(field_info("tu1208/400MHz-Limestone_2_rev.dzt", {.mark_spacing_m = 1}).axes.trace_spacing_m,
              Optional(DoubleNear(0.0171, 1e-4)));
}

TEST(FieldFiles, FixesAgreeWithTheWheel) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string path : {"sensoft/LINEX14.DT1", "sensoft/LINEX6.DT1"}) {
    ChannelInfo info = field_info(path);
    EXPECT_EQ(info.fixes.at(0).trace, 0);
    const double wheel_m = *info.axes.position_m(info.traces - 1);
    info.axes.trace_spacing_m.reset();
    std::vector<std::string> warnings;
    formats::choose_distance(info, {}, warnings);
    EXPECT_THAT(info.axes.position_m(info.traces - 1), Optional(DoubleNear(wheel_m, 0.1 * wheel_m))) << path;
  }
  EXPECT_FLOAT_EQ(field_info("sensoft/LINEX6.DT1").elevations_m.at(0), 168.5) << "its trace header says 552.8 ft";
  EXPECT_THAT(open_file(shared_data_path("field/gssi/test_gssi.DZT")).warnings, ElementsAre(HasSubstr("no usable")));
}

TEST(FieldFiles, TwoFormatsOfOneLineHoldTheSameSamples) {
  SKIP_WITHOUT_SHARED_DATA();
  const Radargram mala = load_line(shared_data_path("field/mala/DAT_0097.rd3"));
  const Radargram exported = load_line(shared_data_path("field/mala/DAT_0097.dzt.dzt"));
  EXPECT_GT(correlation(mala.trace(300), exported.trace(300).subspan(2)), 0.999);
}

}  // namespace
}  // namespace rootecho::testing
