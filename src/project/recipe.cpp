#include "project/recipe.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "radargram/text.hpp"

namespace rootecho {
namespace {

constexpr std::string_view off_prefix = "off:";
constexpr std::string_view automatic = "auto";
/// Of a wrong step, as much as a message repeats.
constexpr std::size_t quoted_characters = 40;

struct Spelling {
  std::string_view name;
  StepKind kind;
};

constexpr std::array other_spellings{Spelling{"background:mean", StepKind::background_mean},
                                     Spelling{"gain:decay", StepKind::gain_decay}, Spelling{"gain:agc", StepKind::agc},
                                     Spelling{"crop:time", StepKind::crop_time}};

/// The longest name that starts the step, so that `background:median` is not `background` with a bad value.
std::optional<Spelling> name_of(std::string_view step) {
  std::optional<Spelling> longest;
  const auto consider = [&](const Spelling& spelling) {
    const bool starts =
        step.starts_with(spelling.name) && (step.size() == spelling.name.size() || step[spelling.name.size()] == ':');
    if (starts && (!longest || spelling.name.size() > longest->name.size())) longest = spelling;
  };
  for (const StepInfo& info : step_catalogue()) consider({info.name, info.kind});
  for (const Spelling& spelling : other_spellings) consider(spelling);
  return longest;
}

/// Splits at colons, and at a dash that is neither a number's sign nor its exponent's.
std::vector<std::string_view> value_words(std::string_view words) {
  std::vector<std::string_view> values;
  for (const std::string_view piece : split(words, ':')) {
    const std::string_view value = trimmed(piece);
    std::size_t dash = value.find('-', 1);
    while (dash != std::string_view::npos && value[dash - 1] == 'e') dash = value.find('-', dash + 1);
    values.push_back(trimmed(value.substr(0, dash)));
    if (dash != std::string_view::npos) values.push_back(trimmed(value.substr(dash + 1)));
  }
  return values;
}

std::string usage(const StepInfo& info) {
  std::string words(info.name);
  for (const Parameter& parameter : info.parameters) {
    words += info.range && &parameter != &info.parameters.front() ? '-' : ':';
    words += text("<{}{}{}>", lower_case(parameter.label), parameter.unit.empty() ? "" : ", ", parameter.unit);
  }
  return words;
}

std::string step_names() {
  std::string names;
  for (const StepInfo& info : step_catalogue()) names += text("{}{}", names.empty() ? "" : ", ", info.name);
  return names;
}

Result<Step> parse_step(std::string_view words) {
  const bool enabled = !words.starts_with(off_prefix);
  if (!enabled) words = trimmed(words.substr(off_prefix.size()));
  const std::string_view quoted = words.substr(0, quoted_characters);
  const auto spelling = name_of(words);
  if (!spelling) {
    return failure(ErrorKind::bad_setting,
                   text("the recipe has no step \"{}\"; choose from {}.", quoted, step_names()));
  }
  Step step = make_step(spelling->kind);
  step.enabled = enabled;
  if (words.size() == spelling->name.size()) return step;

  const std::vector<std::string_view> values = value_words(words.substr(spelling->name.size() + 1));
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::optional<double> number = parse_number(values[index]);
    if (index >= step.values.size() || (!number && values[index] != automatic)) {
      return failure(ErrorKind::bad_setting,
                     text("cannot read the step \"{}\"; write {}.", quoted, usage(step_info(step.kind))));
    }
    step.values[index] = number;
  }
  return check(step).transform([&] { return step; });
}

Result<void> append_steps(std::string_view words, Recipe& recipe) {
  if (words.empty() || words == "none") return {};
  if (words == automatic) {
    std::ranges::move(automatic_recipe(), std::back_inserter(recipe));
  } else {
    Result<Step> step = parse_step(words);
    if (!step) return failure(step);
    recipe.push_back(std::move(*step));
  }
  if (recipe.size() <= max_recipe_steps) return {};
  return failure(ErrorKind::bad_setting, text("the recipe has more than {} steps; remove some.", max_recipe_steps));
}

}  // namespace

Result<void> check(const Step& step) {
  const StepInfo& info = step_info(step.kind);
  for (std::size_t index = 0; index < info.parameters.size(); ++index) {
    const Parameter& parameter = info.parameters[index];
    const double value = step.values[index].value_or(parameter.low);
    if (value >= parameter.low && value <= parameter.high && (!parameter.whole || value == std::round(value))) continue;
    return failure(ErrorKind::bad_setting,
                   text("{}: \"{}\" is {:g}; give a {}number from {:g} to {:g}{}{}.", info.name,
                        lower_case(parameter.label), value, parameter.whole ? "whole " : "", parameter.low,
                        parameter.high, parameter.unit.empty() ? "" : " ", parameter.unit));
  }
  if (info.range && step.values[0] && step.values[1] && step.values[0] >= step.values[1]) {
    return failure(ErrorKind::bad_setting, text("{}: the range is empty; give the lower end first.", step_text(step)));
  }
  return {};
}

Result<Recipe> parse_recipe(std::string_view words) {
  Recipe recipe;
  const std::string lowered = lower_case(words);
  for (const std::string_view line : split(lowered, '\n')) {
    for (const std::string_view step : split(line.substr(0, line.find('#')), ',')) {
      if (const auto appended = append_steps(trimmed(step), recipe); !appended) return failure(appended);
    }
  }
  return recipe;
}

std::string step_text(const Step& step) {
  const StepInfo& info = step_info(step.kind);
  std::string words = text("{}{}", step.enabled ? "" : off_prefix, info.name);
  if (std::ranges::none_of(step.values, [](const auto& value) { return value.has_value(); })) return words;
  for (std::size_t index = 0; index < step.values.size(); ++index) {
    const std::optional<double>& value = step.values[index];
    words += info.range && index > 0 ? '-' : ':';
    words += value ? text("{:.9g}", *value) : std::string(automatic);
  }
  return words;
}

std::string recipe_text(const Recipe& recipe) {
  std::string words;
  for (const Step& step : recipe) words += (words.empty() ? "" : ",") + step_text(step);
  return words.empty() ? "none" : words;
}

}  // namespace rootecho
