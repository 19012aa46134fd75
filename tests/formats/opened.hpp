#pragma once

#include <gmock/gmock.h>

#include "support/lines.hpp"
#include "support/made_files.hpp"

namespace rootecho::testing {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Optional;

/// The one radar file among made files, grouped and opened as the engine does it.
class Opened {
 public:
  explicit Opened(const MadeFiles& made, const Settings& settings = {}) {
    std::vector<FileRef> all;
    for (const auto& [path, content] : made) all.push_back(files_.add(path, content));
    outcome_ = formats::open_recording(files_, formats::group_files(all).groups.at(0));
    if (outcome_) outcome_ = formats::with_settings(*outcome_, settings);
  }
  Opened(const std::string& path, const std::string& content, const Settings& settings = {})
      : Opened(MadeFiles{{path, content}}, settings) {}
  Opened(const Opened&) = delete;

  [[nodiscard]] formats::Recording recording() const { return value_of(outcome_); }
  [[nodiscard]] formats::Channel line(int channel = 0) const { return recording().channels.at(channel); }
  [[nodiscard]] ChannelInfo info(int channel = 0) const { return line(channel).info(); }
  [[nodiscard]] Radargram radargram(int channel = 0) const { return whole_line(line(channel)); }
  [[nodiscard]] std::vector<std::string> warnings() const { return recording().warnings; }
  [[nodiscard]] Error error() const { return outcome_ ? Error{.cause = "it opened"} : outcome_.error(); }

 private:
  TestFiles files_;
  Result<formats::Recording> outcome_;
};

/// From the third sample on, as a DZT has tags in the first two.
inline bool holds_made_values(const Radargram& radargram, int channel = 0, int first_trace = 0) {
  for (int trace = 0; trace < radargram.traces; ++trace) {
    for (int sample = 2; sample < radargram.samples; ++sample) {
      if (radargram.at(trace, sample) != made_value(first_trace + trace, sample, channel)) return false;
    }
  }
  return radargram.traces > 0;
}

inline std::string replaced(std::string content, std::string_view before, std::string_view after) {
  EXPECT_THAT(content, HasSubstr(std::string(before)));
  for (std::size_t at = content.find(before); at != std::string::npos; at = content.find(before, at + after.size())) {
    content.replace(at, before.size(), after);
  }
  return content;
}

inline MadeFiles edited(MadeFiles files, const std::string& path, std::string_view before, std::string_view after) {
  files.at(path) = replaced(files.at(path), before, after);
  return files;
}

}  // namespace rootecho::testing
