#include "project/lengths.hpp"

#include <gtest/gtest.h>

namespace rootecho {
namespace {

TEST(Lengths, TheEnginesSentencesTakeTheUsersUnits) {
  const std::string words = "the wheel gave 0.3048 m, not 3.048 m (+5%) at 0.1 m/ns;  2 more of 1 m";
  EXPECT_EQ(in_units(words, Units::metric), words);
  EXPECT_EQ(in_units(words, Units::imperial),
            "the wheel gave 1.00 ft, not 10.00 ft (+5%) at 0.1 m/ns;  2 more of 3.28 ft");
  EXPECT_EQ(in_units("about 0.254 m apart", Units::inches), "about 10.0 in apart");
}

TEST(Lengths, NeitherMinusZeroNorAnEmptySpanIsShown) {
  EXPECT_EQ(length_text(-0.0001, short_unit(Units::metric)), "0.0 cm");
  EXPECT_EQ(span_text(0.0501, 0.0502, short_unit(Units::metric)), "5.0 cm");
  EXPECT_EQ(span_text(0.0254, 0.0508, short_unit(Units::inches)), "1.0–2.0 in");
}

}  // namespace
}  // namespace rootecho
