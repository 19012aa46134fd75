#include "report/target_table.hpp"

#include <cmath>

#include <gmock/gmock.h>

namespace rootecho::report {
namespace {

using ::testing::EndsWith;

TEST(Csv, UsersTextStaysText) {
  CsvWriter csv({"a", "b"});
  csv.words("=1+1").words(" @SUM(A1)").words("say \"hi\", twice\n").words("-3.5");
  EXPECT_EQ(csv.content(), "a,b\n'=1+1,' @SUM(A1)\n\"say \"\"hi\"\", twice\n\",-3.5\n");
}

TEST(Csv, UnknownIsEmptyAndZeroHasNoSign) {
  CsvWriter csv({"a", "b", "c"});
  csv.number(std::nullopt).number(std::nan(""), 2).number(-0.0001, 2);
  EXPECT_THAT(csv.content(), EndsWith("\n,,0.00\n"));
}

TEST(TargetTable, LeavesOutRejectedTargetsAndSaysWhoChangedTheRest) {
  const Target moved{.id = 2,
                     .apex = {10, 20},
                     .position_m = 0.1,
                     .depth_m = {0.3},
                     .radius_m = {.high = 0.01, .reason = "Too thin."},
                     .confidence = 1,
                     .kind = Material::non_metal,
                     .review = Review::moved};
  const FileFindings line{"a.DZT", 0, {.targets = {{.id = 1, .review = Review::rejected}, moved}}};
  EXPECT_THAT(target_table({&line, 1}),
              EndsWith("reason\na.DZT,2,0.1000,0.3000,,,,,0.0100,,,1.000,non-metal,auto,10.0,20.0,0.0,0.0,0.0,0.0,0,,"
                       "moved,,Too thin.\n"));
}

}  // namespace
}  // namespace rootecho::report
