#include "formats/opened.hpp"
#include "radargram/random.hpp"
#include "radargram/text.hpp"

namespace rootecho::testing {
namespace {

std::string timed_dzt(std::vector<int> marks = {}) {
  return made_dzt({.shape = {101, 16}, .traces_per_metre = 0, .marks = std::move(marks)});
}

std::string dzg_entry(int trace, const std::string& sentences) { return text("$GSSIS,{},-1\n{}\n", trace, sentences); }

MadeFiles with_dzg(const std::string& dzg) { return {{"line.dzt", timed_dzt()}, {"line.dzg", dzg}}; }

auto near_m(double position_m, double tolerance_m = 0.001) { return Optional(DoubleNear(position_m, tolerance_m)); }

TEST(Distance, TimeModeInventsNoMetres) {
  const ChannelInfo info = Opened("line.dzt", timed_dzt({10, 50})).info();
  EXPECT_EQ(info.distance_source, DistanceSource::none);
  EXPECT_FALSE(info.axes.position_m(5));
}

TEST(Distance, WhatIsTypedComesBeforeTheWheel) {
  const std::string file = made_dzt({.shape = {101, 16}, .marks = {10, 60}});
  EXPECT_EQ(Opened("a.dzt", file).info().distance_source, DistanceSource::wheel);
  EXPECT_THAT(Opened("a.dzt", file, {.trace_spacing_m = 0.05}).info().axes.position_m(100), near_m(5));
  EXPECT_THAT(Opened("a.dzt", file, {.line_length_m = 7}).info().axes.position_m(100), near_m(7));
  EXPECT_THAT(Opened("a.dzt", file, {.mark_spacing_m = 2}).info().axes.position_m(100), near_m(4));
  EXPECT_EQ(Opened("a.dzt", file, {.trace_spacing_m = -1}).error().kind, ErrorKind::bad_setting);
}

TEST(Distance, MarksFollowAChangeOfPace) {
  const Opened opened("line.dzt", timed_dzt({10, 30, 60, 85}), {.mark_spacing_m = 1});
  const Axes axes = opened.info().axes;
  EXPECT_THAT(axes.position_m(0), near_m(0));
  EXPECT_THAT(axes.position_m(10), near_m(0.4)) << "at the mean pace before the first mark";
  EXPECT_THAT(axes.position_m(30), near_m(1.4));
  EXPECT_THAT(axes.position_m(45), near_m(1.9));
  EXPECT_THAT(axes.position_m(100), near_m(4));
  EXPECT_THAT(opened.warnings(), IsEmpty());
}

TEST(Distance, DoubtfulMarksAreSaid) {
  const Settings metre{.mark_spacing_m = 1};
  const Opened doubled("line.dzt", timed_dzt({1, 3, 15, 30, 45, 46, 60, 75, 90}), metre);
  EXPECT_THAT(doubled.info().axes.trace_spacing_m, near_m(1.0 / 15));
  EXPECT_THAT(doubled.warnings(), ElementsAre(HasSubstr("3 of 9 marks")));
  EXPECT_THAT(Opened("line.dzt", timed_dzt({0, 20, 60, 80, 100}), metre).warnings(),
              ElementsAre(HasSubstr("20 and 60")));
  const Opened single("line.dzt", timed_dzt({5}), metre);
  EXPECT_FALSE(single.info().axes.trace_spacing_m);
  EXPECT_THAT(single.warnings(), ElementsAre(HasSubstr("fewer than two")));
}

TEST(Distance, JitterAddsLittleToATrackAndNothingToAStandstill) {
  Random random(1);
  std::string walking, standing;
  for (int trace = 0; trace <= 100; ++trace) {
    walking += dzg_entry(trace, gga(1 + 0.1 * trace + random.normal(0, 0.1)));
    standing += dzg_entry(trace, gga(1 + random.normal(0, 0.1)));
  }
  const ChannelInfo walked = Opened(with_dzg(walking)).info();
  EXPECT_EQ(walked.distance_source, DistanceSource::gps);
  EXPECT_THAT(walked.axes.position_m(100), near_m(10, 0.4));
  EXPECT_TRUE(std::ranges::is_sorted(walked.axes.positions_m));
  EXPECT_FALSE(Opened(with_dzg(standing)).info().axes.trace_spacing_m);
}

TEST(Fixes, GgaOrRmcOfAnySystemWillDo) {
  const std::string rmc = nmea("GNRMC,120000,A,3330.0000,S,15115.0000,E,0.5,0,040127,,");
  const std::string gn_gga = nmea("GNGGA,120000,3330.0000,S,15115.0000,E,4,09,0.8,12.5,M,50.0,M,,");
  const auto fixes = Opened(with_dzg(dzg_entry(0, rmc) + dzg_entry(5, "") + dzg_entry(9, rmc + gn_gga))).info().fixes;
  ASSERT_EQ(fixes.size(), 2);
  EXPECT_EQ(std::tuple(fixes[0].latitude_deg, fixes[0].longitude_deg, fixes[0].height_m),
            std::tuple(-33.5, 151.25, std::optional<double>()));
  EXPECT_EQ(std::pair(fixes[1].trace, fixes[1].height_m), std::pair(9.0, std::optional(12.5)));
}

TEST(Fixes, TheGoodOnesAreUsedWithAWarning) {
  const std::string no_fix = nmea("GPGGA,000320,4739.2552,N,12218.5815,W,0,00,,,M,,M,,");
  const std::string garbled = replaced(gga(4), "4500.", "4600.");
  const Opened opened(with_dzg(dzg_entry(0, gga(0, 100)) + dzg_entry(20, no_fix) + dzg_entry(40, garbled) +
                               dzg_entry(50, gga(5, 101)) + dzg_entry(80, gga(8, 101)) + "$GSSIS,100,-1\n$GPGGA,1200"));
  EXPECT_EQ(opened.info().fixes.size(), 3);
  EXPECT_THAT(opened.info().axes.position_m(100), near_m(10));
  EXPECT_FLOAT_EQ(opened.info().elevations_m.at(25), 100.5);
  EXPECT_THAT(opened.warnings(), ElementsAre(HasSubstr("line.dzg: 3 of its entries")));
}

TEST(Fixes, StayWithTheirTracesThroughAPause) {
  // The operator stops at trace 50 and resumes 20 m further on. Units log a pause with or without the trace's number.
  const std::string before = dzg_entry(0, gga(0)) + dzg_entry(50, gga(5));
  const Axes numbered =
      Opened(with_dzg(before + dzg_entry(50, gga(15)) + dzg_entry(50, gga(25)) + dzg_entry(100, gga(29.9))))
          .info()
          .axes;
  EXPECT_THAT(numbered.position_m(50), near_m(5));
  EXPECT_THAT(numbered.position_m(61), near_m(26));
  const Axes bare = Opened(with_dzg(before + gga(9) + gga(7) + dzg_entry(100, gga(10)))).info().axes;
  EXPECT_THAT(bare.position_m(50), near_m(5));
  EXPECT_THAT(bare.position_m(100), near_m(10));
}

TEST(Fixes, OtherMakersCountTracesFromOne) {
  MadeFiles gps = made_dt1(), gp2 = made_dt1(), cor = made_mala();
  gps["line.gps"] = "Trace #1 at position 0\r\n" + gga(0) + "Trace #12 at position 0.22\r\n" + gga(0.2);
  gp2["line.gp2"] =
      text(";GPS@@@\r\ntraces,odo_tick,pos(m),time_elapsed(s),GPS\r\n1,0,0,0,\"{}\"\r\n12,9,0.22,1,\"{}\"",
           trimmed(gga(0)), trimmed(gga(0.2)));
  cor["line.cor"] =
      "1\t2019-07-26\t16:58:43\t45.0\tN\t3,0\tW\t100\tM\t0.8\r\n23\t2019-07-26\t16:58:44\t45.0\tN\t3.0\tW\t100\tM\t0.8";
  for (const MadeFiles& files : {gps, gp2, cor}) {
    const Opened opened(files);
    const ChannelInfo info = opened.info();
    ASSERT_EQ(info.fixes.size(), 2);
    EXPECT_EQ(std::tuple(info.fixes[0].trace, info.fixes[0].latitude_deg, info.fixes[0].longitude_deg),
              std::tuple(0.0, 45.0, -3.0));
    EXPECT_EQ(info.fixes[1].trace, 11);
    EXPECT_EQ(info.distance_source, DistanceSource::wheel);
    EXPECT_THAT(opened.warnings(), IsEmpty());
  }
}

TEST(Sidecars, ABrokenOrEmptyOneOnlyWarns) {
  for (const std::string content : {"", "\xFF\xFE not what it says", "<DZX><File><WayPt>"}) {
    for (const std::string name : {"line.dzg", "line.dzx", "line.cor"}) {
      MadeFiles files = name == "line.cor" ? made_mala() : MadeFiles{{"line.dzt", made_dzt()}};
      files[name] = content;
      const Opened opened(files);
      EXPECT_TRUE(holds_made_values(opened.radargram()));
      EXPECT_THAT(opened.warnings(), ElementsAre(HasSubstr(name)));
    }
  }
}

TEST(Sidecars, ADzxGivesMarksButNoDistance) {
  const Opened opened(MadeFiles{{"line.dzt", timed_dzt()}, {"line.DZX", R"(<DZX xmlns="www.geophysical.com/DZX/1.02">
    <GlobalProperties><unitsPerScan>0.02</unitsPerScan></GlobalProperties><File><Profile>
    <WayPt><scan>0</scan></WayPt><WayPt><scan>70</scan><mark>Combo</mark></WayPt>
    <WayPt><scan>20</scan><mark>Distance</mark></WayPt><WayPt><scan>70</scan><mark>Distance</mark></WayPt>
    <WayPt><scan>101</scan><mark>User</mark></WayPt></Profile></File></DZX>)"}});
  EXPECT_THAT(opened.info().marks, ElementsAre(20, 70));
  EXPECT_FALSE(opened.info().axes.trace_spacing_m);
  EXPECT_THAT(opened.warnings(), ElementsAre(HasSubstr("outside the line")));
}

}  // namespace
}  // namespace rootecho::testing
